package dev.parallax.e2e.faults;

import static java.util.stream.Collectors.joining;

import dev.parallax.e2e.Packaged;
import dev.parallax.e2e.Scene;
import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.postgres.PostgresChoice;
import dev.parallax.localfleet.postgres.PostgresServer;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/**
 * The packaged services as a careful deployment would run them: they find every server by name, and Kafka wants TLS, a
 * login and ACLs. Their resolver is a hosts file, and the JDK caches none of its answers.
 */
final class Fleet implements AutoCloseable {
    private static final String POSTGRES = "postgres.parallax.test";
    private static final List<String> CERTIFIED = List.of(
            SecuredKafka.BOOTSTRAP,
            SecuredKafka.ADVERTISED,
            Receivers.HOST,
            Receivers.SPARE_HOST,
            Receivers.HEARTBEAT_HOST);

    final Scene scene = new Scene();
    final Receivers receivers;
    final KafkaOperator operator;
    final Node kafka;
    final Node postgres;
    final Node probe;
    Node diagnosis;
    Node notifier;

    private final Path directory;
    private final Certificate certificate;
    private final SecuredKafka broker;
    private final Database database;
    private final List<Node> replicas = new ArrayList<>();

    Fleet(Path directory) throws IOException, GeneralSecurityException {
        this.directory = directory;
        certificate = Certificate.generate(directory, CERTIFIED);
        receivers = new Receivers(certificate.forServer());
        broker = new SecuredKafka(directory, certificate);
        kafka = new Node(broker.server, directory.resolve("kafka.log"));
        operator = new KafkaOperator(broker.server.bootstrapServers());
        PostgresServer server = PostgresServer.in(directory, PostgresChoice.onThisMachine(Installation.current()));
        database = server.database();
        postgres = new Node(server, directory.resolve("postgres.log"));
        probe = replica("probe");
        diagnosis = replica("diagnosis");
        notifier = replica("notifier");
    }

    /** Returns when a record with each of the labels is watched, and has resolved. */
    void start(List<String> labels) throws IOException, ExecutionException, InterruptedException {
        labels.forEach(label -> scene.zone.a(label, Scene.ADDRESS));
        String yaml = """
                defaults: {interval: 1s, timeout: 5s}
                vantages:
                  - {name: public, kind: public, resolvers: ['%s']}
                  - {name: prod-vpc, kind: vpc, network: vpc-0a1b2c3d, resolvers: ['%s']}
                targets: %s
                """.formatted(
                scene.outside.socket(),
                scene.inside.socket(),
                labels.stream().map(label -> label + "." + scene.zone.name()).toList());
        Files.writeString(
                directory.resolve("parallax.yaml"), yaml + receivers.configuration() + scene.world.dnsSection());
        reviveResolver();
        Node.start(kafka, postgres);
        operator.grant(DocumentedAcls.read());
        startWhatIsDown();
        diagnosis.api().awaitHealthyNames(labels.size());
    }

    void startWhatIsDown() throws IOException {
        Node.start(kafka, postgres, probe, diagnosis, notifier);
    }

    List<Node> services() {
        return List.of(probe, diagnosis, notifier);
    }

    /** Another process of that service, not yet started. */
    Node replica(String service) {
        Map<String, String> environment = Scene.environment();
        environment.putAll(broker.environment(service));
        environment.put("PARALLAX_CONFIG", directory.resolve("parallax.yaml").toString());
        environment.put("PARALLAX_ADDRESS_REFRESH", "1s");
        if (!service.equals("probe")) {
            String byName = database.jdbcUrl().replace(Ports.LOOPBACK, POSTGRES);
            environment.putAll(new Database(byName, database.user(), database.password()).environment());
        }
        List<String> options = List.of(
                "-Djdk.net.hosts.file=" + directory.resolve("hosts"),
                "-Dsun.net.inetaddr.ttl=0",
                "-Djavax.net.ssl.trustStore=" + certificate.trustStore(),
                "-Djavax.net.ssl.trustStorePassword=" + Certificate.PASSWORD,
                "-Dmp.messaging.connector.smallrye-kafka.session.timeout.ms=5000");
        var node = new Node(
                new Packaged(service + "-service", Ports.free(), options, environment, directory),
                directory.resolve(service + "-" + replicas.size() + ".log"));
        replicas.add(node);
        return node;
    }

    void killResolver() throws IOException {
        writeHosts("");
    }

    void reviveResolver() throws IOException {
        writeHosts(Stream.concat(CERTIFIED.stream(), Stream.of(POSTGRES, Receivers.IMPOSTOR_HOST, "localhost"))
                .map(host -> Ports.LOOPBACK + " " + host + "\n")
                .collect(joining()));
    }

    private void writeHosts(String lines) throws IOException {
        Path next = Files.writeString(directory.resolve("hosts.next"), lines);
        Files.move(next, directory.resolve("hosts"), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() {
        operator.close();
        Node.stop(replicas.toArray(Node[]::new));
        Node.stop(kafka, postgres);
        receivers.close();
        scene.close();
    }
}
