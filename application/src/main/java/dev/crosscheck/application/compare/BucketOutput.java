package dev.crosscheck.application.compare;

import dev.crosscheck.application.block.Entry;
import dev.crosscheck.application.block.KeyBytes;
import dev.crosscheck.application.engine.Blocks;
import dev.crosscheck.application.engine.Channel;
import dev.crosscheck.domain.encoding.ByteWriter;
import dev.crosscheck.domain.encoding.ValueEncoder;
import dev.crosscheck.domain.plan.ComparisonPlan;
import dev.crosscheck.domain.recheck.KeyHistory;
import dev.crosscheck.domain.tally.KeySpelling;
import dev.crosscheck.domain.tally.Mismatch;
import dev.crosscheck.domain.value.Value;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What a stage keeps of one bucket's keys. */
final class BucketOutput {
  private final Map<Channel, ByteWriter> blocks = new EnumMap<>(Channel.class);
  private final ByteWriter payload = new ByteWriter();
  private int lastPending;
  final PassSummary summary;

  BucketOutput(PassSummary summary) {
    this.summary = summary;
  }

  /** Leaves the key for the next pass. */
  void keepPending(KeyBytes key, KeyHistory history) {
    int place = key.nearHash();
    summary.pendingKeys++;
    summary.pendingSuccessors += place == lastPending + 1 ? 1 : 0;
    lastPending = place;
    payload.clear();
    write(Channel.KEYS, key);
    if (!history.equals(KeyHistory.EMPTY)) {
      history.writeTo(payload);
    }
    write(Channel.HISTORIES, key);
  }

  /** Keeps a row of the {@code differences} files. */
  void keepDifference(Mismatch mismatch, ComparisonPlan plan) {
    ByteWriter block = block(Channel.MISMATCHES);
    List<Value> key = mismatch.shownKey(plan);
    for (int i = 0; i < key.size(); i++) {
      ValueEncoder.write(KeySpelling.write(plan.key().get(i).rule().common(), key.get(i)), block);
    }
    ValueEncoder.write(Value.text(mismatch.judgement().kind().label()), block);
    List<Value> columns = mismatch.columnNames(plan).stream().<Value>map(Value::text).toList();
    ValueEncoder.write(new Value.Array(columns), block);
  }

  List<byte[]> blocks() {
    return blocks.values().stream().map(ByteWriter::toBytes).toList();
  }

  private void write(Channel channel, KeyBytes key) {
    ByteWriter block = block(channel);
    Entry.writeStart(Entry.WANTED, key, block);
    block.writeBytes(payload);
  }

  private ByteWriter block(Channel channel) {
    return blocks.computeIfAbsent(
        channel,
        absent -> {
          ByteWriter block = new ByteWriter();
          Blocks.writeHeader(absent.address(), block);
          return block;
        });
  }
}
