package dev.crosscheck.spark.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.mongodb.MongoNamespace;
import dev.crosscheck.domain.error.CheckException;
import dev.crosscheck.domain.job.Secret;
import dev.crosscheck.spark.server.ServerSettings;
import dev.crosscheck.spark.server.ThrottleSettings;
import java.io.Serializable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A database and how to reach it, in a form that travels to executors.
 *
 * @param uri holds the account too
 * @param address names the server in messages
 * @param label names the database or the collection in messages
 */
record Endpoint(
    Secret uri, String address, String database, String label, ThrottleSettings throttle)
    implements Serializable {
  private static final int USUAL_PORT = 27017;
  // The driver's own parser asks DNS about a mongodb+srv address, and a label must not connect.
  private static final Pattern URI =
      Pattern.compile("(mongodb(?:\\+srv)?://)([^/?]*@)?([^/?@]+(?:/([^?.@]*)[^?@]*)?(?:\\?.*)?)");

  /** The ways to log in, to be tried in turn: an account lives in admin or in its own database. */
  static List<Endpoint> candidates(MongoDbSettings settings) {
    String database = database(settings);
    String label = label(settings);
    List<String> uris = new ArrayList<>();
    if (settings.uri() != null) {
      Matcher parts = parts(settings.uri());
      if (parts.group(2) != null && settings.username() != null) {
        throw new CheckException(label + ": both uri and username name an account; keep one");
      }
      String account = parts.group(2) == null ? account(settings) : parts.group(2);
      uris.add(parts.group(1) + account + parts.group(3));
    } else {
      String server = "mongodb://" + account(settings) + address(settings) + "/";
      uris.add(server);
      if (settings.username() != null) {
        uris.add(server + encode(database));
      }
    }
    try {
      MongoNamespace.checkDatabaseNameValidity(database);
    } catch (IllegalArgumentException e) {
      throw new CheckException(
          label + ": '" + database + "' is no database name; set database to a valid one", e);
    }
    return uris.stream()
        .map(
            uri ->
                new Endpoint(
                    new Secret(uri), address(settings), database, label, settings.throttle()))
        .toList();
  }

  static String label(MongoDbSettings settings) {
    return ServerSettings.label("mongodb", database(settings), settings.table());
  }

  /** Names the account in messages. */
  String user() {
    String account = parts(uri).group(2);
    return account == null
        ? "a connection without a username"
        : "user '" + URLDecoder.decode(account.replaceFirst("(?s)[:@].*", ""), UTF_8) + "'";
  }

  // The driver's message may quote the address, so it is left out even as a cause.
  static CheckException invalidUri() {
    return new CheckException(
        "uri is not a valid MongoDB connection string; write it as"
            + " mongodb://user:password@host:27017/?option=value, with any of : / ? @ % in the"
            + " password percent-encoded, or use the fields username and password");
  }

  private static String address(MongoDbSettings settings) {
    String host = settings.host();
    if (host == null) {
      return "the server that uri names";
    }
    return ServerSettings.address(host, Objects.requireNonNullElse(settings.port(), USUAL_PORT));
  }

  private static String database(MongoDbSettings settings) {
    if (settings.database() != null) {
      return settings.database();
    }
    Matcher parts = URI.matcher(requireNonNull(settings.uri()).reveal().strip());
    return parts.matches() ? Objects.requireNonNullElse(parts.group(4), "") : "";
  }

  private static Matcher parts(Secret uri) {
    Matcher parts = URI.matcher(uri.reveal().strip());
    if (!parts.matches()) {
      throw invalidUri();
    }
    return parts;
  }

  private static String account(MongoDbSettings settings) {
    if (settings.username() == null) {
      return "";
    }
    String password = settings.password() == null ? "" : ":" + encode(settings.password().reveal());
    return encode(settings.username()) + password + "@";
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
