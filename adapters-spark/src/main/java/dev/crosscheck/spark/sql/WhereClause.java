package dev.crosscheck.spark.sql;

import dev.crosscheck.domain.error.CheckException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A job's {@code where}, made safe to combine with the conditions that share out the rows. */
final class WhereClause {
  private WhereClause() {}

  static String enclose(String where, Database database) {
    Dialect dialect = database.dialect();
    Matcher tokens = Pattern.compile(dialect.quotedText().pattern() + "|[();?]").matcher(where);
    StringBuilder enclosed = new StringBuilder("(");
    int depth = 0;
    while (depth >= 0 && tokens.find()) {
      String token = tokens.group();
      switch (token) {
        case "(" -> depth++;
        case ")" -> depth--;
        case ";" -> throw refusal(database, "a semicolon");
        default -> {}
      }
      tokens.appendReplacement(
          enclosed, Matcher.quoteReplacement(token.equals("?") ? dialect.questionMark() : token));
    }
    if (depth != 0) {
      throw refusal(database, "a parenthesis without its partner");
    }
    // A comment at the end would swallow the rest of its line.
    boolean mayEndInComment = where.contains("--") || where.contains("#") || where.contains("//");
    return tokens.appendTail(enclosed).append(mayEndInComment ? "\n)" : ")").toString();
  }

  private static CheckException refusal(Database database, String fault) {
    return new CheckException(
        database.label()
            + ": where has "
            + fault
            + "; give one condition, such as status = 'PAID'");
  }
}
