package io.mrspec.launcher.testing;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An S3 server on free loopback ports, with one bucket. */
final class SeaweedFs implements AutoCloseable {
  static final String BUCKET = "s3a://tests";
  private static final String HOST = "127.0.0.1";
  private static final String KEY = "test-key";
  private static final String SECRET = "test-secret";

  private final Map<String, Integer> ports = new HashMap<>();
  private final HttpClient http = HttpClient.newHttpClient();
  private final Process server;

  SeaweedFs(String program, File folder) throws IOException, InterruptedException {
    Files.createDirectories(folder.toPath());
    Files.writeString(
        new File(folder, "s3.json").toPath(),
        """
        {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List", "Tagging"],
          "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
        """
            .formatted(KEY, SECRET));
    List<String> command =
        new ArrayList<>(List.of(program, "server", "-dir=.", "-ip=" + HOST, "-ip.bind=" + HOST));
    command.addAll(List.of("-master.telemetry=false", "-master.volumeSizeLimitMB=64"));
    command.addAll(List.of("-volume.max=50", "-s3", "-s3.config=s3.json", "-s3.port.iceberg=0"));
    for (String part : List.of("master", "volume", "filer", "s3")) {
      ports.put(part, freePort());
      command.add("-" + part + ".port=" + ports.get(part));
      command.add("-" + part + ".port.grpc=" + freePort());
    }
    server =
        new ProcessBuilder(command)
            .directory(folder)
            .redirectErrorStream(true)
            .redirectOutput(new File(folder, "log"))
            .start();
    try {
      awaitAnswer(request("s3", "/status"));
      awaitAnswer(request("filer", "/buckets/tests/").POST(HttpRequest.BodyPublishers.noBody()));
    } catch (IOException | InterruptedException e) {
      close();
      throw new IOException(Files.readString(new File(folder, "log").toPath()), e);
    }
  }

  /** S3A's own list of providers would ask a cloud's metadata service. */
  Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint",
        "http://" + HOST + ":" + ports.get("s3"),
        "fs.s3a.endpoint.region",
        "us-east-1",
        "fs.s3a.path.style.access",
        "true",
        "fs.s3a.connection.ssl.enabled",
        "false",
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key",
        KEY,
        "fs.s3a.secret.key",
        SECRET,
        "fs.s3a.input.stream.type",
        "classic",
        // It refuses to copy an object that came in parts on the condition of its own ETag.
        "fs.s3a.change.detection.mode",
        "none");
  }

  /** An object's text, read past S3A. Empty if there is none. */
  java.util.Optional<String> read(String key) throws IOException, InterruptedException {
    var answer =
        http.send(
            request("filer", "/buckets/tests/" + key).build(),
            HttpResponse.BodyHandlers.ofString());
    return java.util.Optional.of(answer.body()).filter(body -> answer.statusCode() == 200);
  }

  @Override
  public void close() {
    server.destroyForcibly().onExit().join();
  }

  private HttpRequest.Builder request(String part, String path) {
    return HttpRequest.newBuilder(URI.create("http://" + HOST + ":" + ports.get(part) + path));
  }

  private void awaitAnswer(HttpRequest.Builder request) throws IOException, InterruptedException {
    while (true) {
      try {
        http.send(request.build(), HttpResponse.BodyHandlers.discarding());
        return;
      } catch (IOException notYet) {
        if (!server.isAlive()) {
          throw notYet;
        }
        Thread.sleep(200);
      }
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
