package dev.parallax.e2e.benchmark;

import static java.util.stream.Collectors.toMap;

import dev.parallax.e2e.Api;
import dev.parallax.e2e.Inbox;
import dev.parallax.e2e.Metrics;
import dev.parallax.e2e.Up;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ReplicaInfo;
import org.apache.kafka.common.Node;

/** A running {@code parallax up} with a webhook, and the ways to look into it. */
final class Fleet implements AutoCloseable {
    static final String PROBE = "probe-service";
    static final String DIAGNOSIS = "diagnosis-service";

    final Inbox webhook = new Inbox();

    private final Path directory;
    private final Up up;
    private final Map<String, Proc> processes = new LinkedHashMap<>();
    private final Admin kafka;

    Fleet(Path directory, String configuration) throws IOException {
        this.directory = Files.createDirectories(directory);
        up = new Up(configure(configuration));
        up.awaitReady();
        for (String name : List.of(PROBE, DIAGNOSIS, "notifier-service", "kafka", "postgres")) {
            String pidAndStart = Files.readString(directory.resolve("data/run/" + name + ".pid"));
            long pid = Long.parseLong(pidAndStart.substring(0, pidAndStart.indexOf(' ')));
            processes.put(name, new Proc(ProcessHandle.of(pid).orElseThrow()));
        }
        kafka = Admin.create(Map.of(
                AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, process(PROBE).variable("KAFKA_BOOTSTRAP_SERVERS")));
    }

    /** The services read it again by themselves. */
    Path configure(String configuration) throws IOException {
        String receivers = "receivers: [{name: audit, type: webhook, url: '" + webhook.url() + "'}]\n";
        return Files.move(
                Files.writeString(directory.resolve("next.yaml"), configuration + receivers),
                directory.resolve("parallax.yaml"),
                StandardCopyOption.ATOMIC_MOVE);
    }

    Api api() {
        return up.api;
    }

    /** {@code up} itself, and so all below it. */
    Proc whole() {
        return new Proc(up.process());
    }

    /** Throws if one has died, whatever {@code up} has started in its place. */
    Map<String, Proc> processes() {
        processes.forEach((name, process) -> {
            if (!process.handle().isAlive()) {
                throw new IllegalStateException(name + " died; its log is in " + directory.resolve("data/logs"));
            }
        });
        return processes;
    }

    Proc process(String name) {
        return processes().get(name);
    }

    Metrics metrics(String service) throws IOException, InterruptedException {
        return new Api(Integer.parseInt(process(service).variable("QUARKUS_HTTP_PORT"))).metrics();
    }

    /** Records that Kafka has and their consumers have not committed. */
    long lag() throws ExecutionException, InterruptedException {
        long lag = 0;
        for (GroupListing group : kafka.listGroups().all().get()) {
            var committed = kafka.listConsumerGroupOffsets(group.groupId())
                    .partitionsToOffsetAndMetadata()
                    .get();
            var ends = kafka.listOffsets(committed.keySet().stream()
                            .collect(toMap(partition -> partition, partition -> OffsetSpec.latest())))
                    .all()
                    .get();
            lag += committed.entrySet().stream()
                    .mapToLong(
                            at -> ends.get(at.getKey()).offset() - at.getValue().offset())
                    .sum();
        }
        return lag;
    }

    long kafkaBytes() throws ExecutionException, InterruptedException {
        List<Integer> brokers =
                kafka.describeCluster().nodes().get().stream().map(Node::id).toList();
        return kafka.describeLogDirs(brokers).allDescriptions().get().values().stream()
                .flatMap(directories -> directories.values().stream())
                .flatMap(logs -> logs.replicaInfos().values().stream())
                .mapToLong(ReplicaInfo::size)
                .sum();
    }

    Connection database() throws SQLException {
        Proc diagnosis = process(DIAGNOSIS);
        Connection connection = DriverManager.getConnection(
                diagnosis.variable("QUARKUS_DATASOURCE_JDBC_URL"),
                diagnosis.variable("QUARKUS_DATASOURCE_USERNAME"),
                diagnosis.variable("QUARKUS_DATASOURCE_PASSWORD"));
        connection.setSchema("diagnosis");
        return connection;
    }

    /** Without the write-ahead log. */
    long databaseBytes() throws SQLException {
        return number("select pg_database_size(current_database())");
    }

    /** All that were ever opened, of any severity. */
    long incidents() throws SQLException {
        return number("select count(*) from incidents");
    }

    private long number(String query) throws SQLException {
        try (Connection connection = database();
                var statement = connection.createStatement();
                var rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getLong(1);
        }
    }

    @Override
    public void close() {
        kafka.close();
        up.close();
        webhook.close();
    }
}
