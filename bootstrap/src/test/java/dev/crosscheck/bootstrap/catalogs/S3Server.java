package dev.crosscheck.bootstrap.catalogs;

import dev.crosscheck.bootstrap.Json;
import dev.crosscheck.testing.ServerProcess;
import dev.crosscheck.testing.Tools;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * SeaweedFS as an S3 server with one bucket. Every client gets its address, region and keys
 * outright, so that none looks for them elsewhere.
 */
final class S3Server extends ServerProcess {
  static final String BUCKET = "lake";
  static final String SECRET_KEY = "S3CRET-of-the-bucket";
  private static final String ACCESS_KEY = "checker";
  private static final String REGION = "us-east-1";

  private final S3Client client;

  S3Server() {
    super("s3");
    Json.write(
        folder().resolve("identities.json"),
        "{`identities`: [{`name`: `checker`, `actions`: [`Admin`], `credentials`: [{`accessKey`: `%s`, `secretKey`: `%s`}]}]}"
            .formatted(ACCESS_KEY, SECRET_KEY));
    client =
        S3Client.builder()
            .endpointOverride(URI.create(endpoint()))
            .region(Region.of(REGION))
            .forcePathStyle(true)
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
            .build();
    launch();
  }

  /** For Iceberg's own S3 client. */
  Map<String, String> icebergProperties() {
    return Map.of(
        "io-impl",
        "org.apache.iceberg.aws.s3.S3FileIO",
        "s3.endpoint",
        endpoint(),
        "s3.path-style-access",
        "true",
        "s3.access-key-id",
        ACCESS_KEY,
        "s3.secret-access-key",
        SECRET_KEY,
        "client.region",
        REGION);
  }

  /** For Hadoop's. */
  Map<String, String> hadoopProperties() {
    return Map.of(
        "fs.s3a.endpoint",
        endpoint(),
        "fs.s3a.endpoint.region",
        REGION,
        "fs.s3a.path.style.access",
        "true",
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key",
        ACCESS_KEY,
        "fs.s3a.secret.key",
        SECRET_KEY);
  }

  void put(String key, String content) {
    client.putObject(request -> request.bucket(BUCKET).key(key), RequestBody.fromString(content));
  }

  String get(String key) {
    return client.getObjectAsBytes(request -> request.bucket(BUCKET).key(key)).asUtf8String();
  }

  @Override
  protected List<String> command() {
    List<String> command =
        new ArrayList<>(
            List.of(
                Tools.home("seaweedfs").resolve("bin/weed").toString(),
                "server",
                "-dir=" + folder(),
                "-ip=" + HOST,
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=16",
                "-volume.max=32",
                "-filer.localSocket=filer.sock",
                "-s3",
                "-s3.config=identities.json",
                "-s3.localSocket=s3.sock",
                "-s3.port=" + port(),
                "-s3.port.iceberg=0"));
    Set<Integer> taken = new HashSet<>(Set.of(port()));
    for (String option :
        List.of(
            "master.port",
            "master.port.grpc",
            "volume.port",
            "volume.port.grpc",
            "filer.port",
            "filer.port.grpc",
            "s3.port.grpc")) {
      int port =
          IntStream.generate(ServerProcess::freePort).filter(taken::add).findFirst().orElseThrow();
      command.add("-" + option + "=" + port);
    }
    return command;
  }

  @Override
  protected void probe() {
    if (client.listBuckets().buckets().isEmpty()) {
      client.createBucket(request -> request.bucket(BUCKET));
    }
    put("ready", "yes");
  }

  private String endpoint() {
    return "http://" + HOST + ":" + port();
  }
}
