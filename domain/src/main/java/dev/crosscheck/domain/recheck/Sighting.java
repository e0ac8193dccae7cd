package dev.crosscheck.domain.recheck;

import dev.crosscheck.domain.encoding.ByteReader;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.equality.Role;
import dev.crosscheck.domain.verdict.Holding;

/** What the two sides held for one key at about one moment. */
public record Sighting(Holding source, Holding target) {
  public Holding on(Role role) {
    return role.pick(source, target);
  }

  boolean isSameAs(Sighting other) {
    return source.isSameAs(other.source) && target.isSameAs(other.target);
  }

  void writeTo(ByteWriter out) {
    source.writeTo(out);
    target.writeTo(out);
  }

  static Sighting readFrom(ByteReader in) {
    return new Sighting(Holding.readFrom(in), Holding.readFrom(in));
  }
}
