package dev.crosscheck.domain.recheck;

import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.result.Kind;
import dev.crosscheck.domain.value.Value;
import dev.crosscheck.domain.verdict.Holding;
import dev.crosscheck.domain.verdict.Judge;
import dev.crosscheck.domain.verdict.Judgement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every look at one key that has not yet agreed, and what they add up to. A copy that lags shows
 * what the source held earlier; one that lost a write never does.
 *
 * @param screened the digests that the screen saw, before the first look; null without a screen
 */
public record KeyHistory(@Nullable Sighting screened, List<Sighting> looks) {
  public static final KeyHistory EMPTY = new KeyHistory(null, List.of());

  public KeyHistory {
    looks = List.copyOf(looks);
  }

  public KeyHistory with(Sighting look) {
    if (looks.isEmpty()) {
      return new KeyHistory(screened, List.of(look));
    } else if (look.isSameAs(latest())) {
      return this;
    }
    return new KeyHistory(screened, Stream.concat(looks.stream(), Stream.of(look)).toList());
  }

  public Sighting latest() {
    return looks.get(looks.size() - 1);
  }

  /** Whether both sides hold just what the screen saw. */
  public boolean isAsScreened() {
    return screened != null && screened.isSameAs(latest());
  }

  /**
   * The verdict so far: matched once the target shows a version that the source was seen to have.
   */
  public Judgement judge(Judge judge) {
    Holding target = latest().target();
    Judgement now = judge.judge(latest().source(), target);
    if (now.agrees() || now.kind() == Kind.DUPLICATE) {
      return now;
    }
    boolean caughtUp = screened != null && judge.byDigest(screened.source(), target) != null;
    for (int i = 0; i < looks.size() - 1; i++) {
      caughtUp |= judge.judge(looks.get(i).source(), target).agrees();
    }
    return caughtUp ? Judgement.matched(Math.max(1, target.rows())) : now;
  }

  /** The verdict when the wait is over. */
  public Judgement judgeFinally(Judge judge) {
    Judgement now = judge(judge);
    if (now.agrees() || !changed(Role.SOURCE) || !changed(Role.TARGET)) {
      return now;
    } else if (now.kind() == Kind.DUPLICATE && alwaysDuplicated()) {
      return now;
    }
    BitSet moved = movedColumns(judge);
    List<Integer> stoodStill = now.columns().stream().filter(i -> !moved.get(i)).toList();
    return stoodStill.isEmpty()
        ? new Judgement(Kind.IN_FLIGHT, now.count(), now.alsoMatched(), List.of())
        : Judgement.different(stoodStill);
  }

  private boolean changed(Role role) {
    for (Sighting look : looks) {
      if (!look.on(role).isSameAs(latest().on(role))) {
        return true;
      }
    }
    return false;
  }

  private boolean alwaysDuplicated() {
    return looks.stream().allMatch(look -> look.source().rows() > 1 || look.target().rows() > 1);
  }

  private BitSet movedColumns(Judge judge) {
    BitSet moved = new BitSet();
    for (Role role : Role.values()) {
      List<Value> last = latest().on(role).values();
      for (Sighting look : looks) {
        List<Value> earlier = look.on(role).values();
        if (last == null || earlier == null || look.on(role).rows() != 1) {
          moved.set(0, judge.plan().values().size());
        } else {
          moved.or(judge.changedColumns(role, earlier, last));
        }
      }
    }
    return moved;
  }

  public void writeTo(ByteWriter out) {
    out.writeCount(looks.size() * 2 + (screened == null ? 0 : 1));
    if (screened != null) {
      screened.writeTo(out);
    }
    looks.forEach(look -> look.writeTo(out));
  }

  public static KeyHistory readFrom(ByteReader in) {
    int header = in.readCount();
    Sighting screened = header % 2 == 0 ? null : Sighting.readFrom(in);
    List<Sighting> looks = new ArrayList<>();
    for (int i = 0; i < header / 2; i++) {
      looks.add(Sighting.readFrom(in));
    }
    return new KeyHistory(screened, looks);
  }
}
