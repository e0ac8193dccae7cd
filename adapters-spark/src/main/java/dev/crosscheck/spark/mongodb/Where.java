package dev.crosscheck.spark.mongodb;

import com.mongodb.MongoCommandException;
import dev.crosscheck.domain.error.CheckException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.bson.BSONException;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonType;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.codecs.DecoderContext;
import org.bson.json.JsonParseException;
import org.bson.json.JsonReader;
import org.jspecify.annotations.Nullable;

/** A side's {@code where}: a query filter in Extended JSON. */
final class Where {
  private static final List<String> REFUSED =
      List.of("$where", "$function", "$accumulator", "$out", "$merge");

  // The driver refuses a time without an offset, which a job means as UTC.
  private static final Pattern ZONELESS_TIME =
      Pattern.compile(
          "((?:ISODate\\s*\\(|\\$date[\"']?\\s*:)\\s*[\"']\\d{4}-\\d\\d-\\d\\d)[T ]([\\d:.]+)(?=[\"'])");

  private Where() {}

  /**
   * The filter, or an empty one.
   *
   * <p>The server tries it without reading a document, so its complaint can be quoted.
   */
  static BsonDocument checked(
      Connection connection, CollectionInfo collection, @Nullable String where) {
    if (where == null) {
      return new BsonDocument();
    }
    String label = connection.endpoint().label();
    BsonDocument filter = parse(label, where);
    for (String operator : REFUSED) {
      if (Fields.anyAtAnyDepth(filter, (name, value) -> name.equals(operator))) {
        throw new CheckException(
            label
                + ": where may not use "
                + operator
                + ", which runs JavaScript or writes;"
                + " use query operators or $expr");
      }
    }
    try {
      connection.plan(
          new BsonDocument("find", new BsonString(collection.name())).append("filter", filter));
    } catch (MongoCommandException e) {
      if (MongoDbFailures.mayPass(e) || MongoDbFailures.isForbidden(e)) {
        throw e;
      }
      throw new CheckException(label + ": where is not a valid filter: " + e.getErrorMessage());
    }
    return filter;
  }

  private static BsonDocument parse(String label, String where) {
    String advice = "; write one JSON filter, such as {\"status\": \"paid\"}";
    try (JsonReader reader = new UniqueNames(ZONELESS_TIME.matcher(where).replaceAll("$1T$2Z"))) {
      BsonDocument filter =
          new BsonDocumentCodec().decode(reader, DecoderContext.builder().build());
      // The driver stops at the first closing brace, and would drop a second condition.
      if (reader.readBsonType() != BsonType.END_OF_DOCUMENT) {
        throw new CheckException(label + ": where goes on after its closing brace" + advice);
      }
      return filter;
    } catch (JsonParseException | BSONException | IllegalArgumentException e) {
      throw new CheckException(label + ": where cannot be read (" + e.getMessage() + ")" + advice);
    } catch (StackOverflowError e) {
      throw new CheckException(label + ": where is nested too deeply" + advice);
    }
  }

  /** The driver keeps only the last of two conditions on one name. */
  private static final class UniqueNames extends JsonReader {
    private final Deque<Set<String>> names = new ArrayDeque<>();

    UniqueNames(String json) {
      super(json);
    }

    @Override
    public void readStartDocument() {
      super.readStartDocument();
      names.push(new HashSet<>());
    }

    @Override
    public String readName() {
      String name = super.readName();
      if (!names.element().add(name)) {
        throw new JsonParseException("it names '%s' twice in one object", name);
      }
      return name;
    }

    @Override
    public void readEndDocument() {
      super.readEndDocument();
      names.pop();
    }
  }
}
