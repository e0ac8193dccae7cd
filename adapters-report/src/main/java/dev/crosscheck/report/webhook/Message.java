package dev.crosscheck.report.webhook;

import dev.crosscheck.application.report.Outcome;
import dev.crosscheck.domain.result.Verdict;
import dev.crosscheck.report.text.Outcomes;
import dev.crosscheck.report.text.Words;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run's outcomes in Slack's markup, worst first. */
final class Message {
  /** Discord's limit, and half of what Slack advises. */
  static final int MOST_CHARACTERS = 2000;

  private static final int ROOM_FOR_THE_REST = 40;

  /**
   * One job's part in a message.
   *
   * @param before its earlier verdict, where that was asked for and known
   * @param news whether the job's {@code on} asks to be told of it
   */
  record Entry(Outcome outcome, @Nullable Verdict before, boolean news) {}

  private Message() {}

  static String of(List<Entry> entries) {
    List<Outcome> outcomes = entries.stream().map(Entry::outcome).toList();
    boolean healthy =
        outcomes.stream().allMatch(outcome -> outcome.verdict() == Verdict.CONSISTENT);
    StringBuilder text =
        new StringBuilder(healthy ? "✅" : "❌")
            .append(" *Crosscheck: ")
            .append(Outcomes.tally(outcomes))
            .append("* in run ")
            .append(literal(outcomes.get(0).runId(), 60));
    List<Entry> listed =
        entries.stream()
            .filter(entry -> entry.news() && (entries.size() == 1 || isRemarkable(entry)))
            .sorted(Comparator.comparing(Entry::outcome, Outcome.WORST_FIRST))
            .toList();
    // Many names say more than a few long causes.
    int causeLength = listed.size() > 3 ? 90 : 250;
    for (int index = 0; index < listed.size(); index++) {
      String line = "\n• " + line(listed.get(index), causeLength);
      if (text.length() + line.length() > MOST_CHARACTERS - ROOM_FOR_THE_REST) {
        text.append("\n…and ").append(Words.count(listed.size() - index, "more job"));
        break;
      }
      text.append(line);
    }
    return text.toString();
  }

  private static boolean isRemarkable(Entry entry) {
    return entry.outcome().verdict() != Verdict.CONSISTENT || entry.before() != null;
  }

  private static String line(Entry entry, int causeLength) {
    Outcome outcome = entry.outcome();
    StringBuilder line = new StringBuilder(literal(outcome.name(), 80));
    line.append(
        switch (outcome.verdict()) {
          case CONSISTENT -> " is *consistent*";
          case INCONSISTENT -> " is *inconsistent*";
          case ERROR -> " *could not be checked*";
        });
    if (entry.before() != null) {
      line.append(" (before: ").append(entry.before().label()).append(')');
    }
    if (outcome.verdict() == Verdict.INCONSISTENT && outcome.mismatches() > 0) {
      line.append(", ").append(Outcomes.accuracy(outcome)).append(" match");
    }
    if (!outcome.cause().isBlank()) {
      line.append(": ").append(literal(Outcomes.shortCause(outcome, causeLength), causeLength));
    }
    return line.toString();
  }

  /**
   * Slack has no escape for its emphasis marks, but leaves them alone inside backticks. The three
   * characters that make links and mentions need escaping even there.
   */
  private static String literal(String text, int most) {
    String escaped =
        Words.shorten(Words.printable(text), most)
            .replace('`', '\'')
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;");
    return "`" + escaped + "`";
  }
}
