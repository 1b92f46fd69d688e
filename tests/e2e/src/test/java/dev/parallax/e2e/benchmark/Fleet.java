package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import dev.parallax.e2e.Api;
import dev.parallax.e2e.Inbox;
import dev.parallax.e2e.Metrics;
import dev.parallax.e2e.Processes;
import dev.parallax.e2e.RemoteProbe;
import dev.parallax.e2e.Scene;
import dev.parallax.e2e.Up;
import dev.parallax.e2e.Waiting;
import dev.parallax.localfleet.process.ChildProcess;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ReplicaInfo;
import org.apache.kafka.common.Node;

/** A running {@code parallax up} with a webhook and any remote probes, and the ways to look into them. */
final class Fleet implements AutoCloseable {
    static final String PROBE = "probe-service";
    static final String DIAGNOSIS = "diagnosis-service";

    final Inbox webhook = new Inbox();

    private final Path directory;
    private final Up up;
    private final Map<String, Proc> processes = new LinkedHashMap<>();
    private final List<ChildProcess> remoteProbes = new ArrayList<>();
    private final List<Api> probes = new ArrayList<>();
    private final Admin kafka;

    Fleet(Path directory, String configuration) throws IOException {
        this(directory, configuration, List.of());
    }

    /** @param remote the vantages that get a remote probe each */
    Fleet(Path directory, String configuration, List<String> remote) throws IOException {
        this.directory = Files.createDirectories(directory);
        String tokens =
                remote.stream().map(vantage -> vantage + ":" + token(vantage)).collect(joining(","));
        up = new Up(configure(configuration), remote.isEmpty() ? Map.of() : Map.of("PARALLAX_PROBE_TOKENS", tokens));
        up.awaitReady();
        for (String name : List.of(PROBE, DIAGNOSIS, "notifier-service", "kafka", "postgres")) {
            processes.put(name, started(name));
        }
        probes.add(new Api(Integer.parseInt(process(PROBE).variable("QUARKUS_HTTP_PORT"))));
        for (String vantage : remote) {
            startRemoteProbe(vantage);
        }
        kafka = Admin.create(Map.of(
                AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, process(PROBE).variable("KAFKA_BOOTSTRAP_SERVERS")));
        Table.progress("The fleet is up at " + up.api.url() + ", in " + directory);
    }

    private Proc started(String name) throws IOException {
        String pidAndStart = Files.readString(directory.resolve("data/run/" + name + ".pid"));
        long pid = Long.parseLong(pidAndStart.substring(0, pidAndStart.indexOf(' ')));
        return new Proc(ProcessHandle.of(pid).orElseThrow());
    }

    /** Kills one of its processes, and returns when {@code up} has started the next. */
    void crash(String name) {
        Proc killed = process(name);
        killed.handle().destroyForcibly();
        processes.put(
                name,
                Waiting.patiently(name + " to be started again")
                        .ignoreExceptions()
                        .until(() -> started(name), next -> !next.equals(killed)));
    }

    private static String token(String vantage) {
        return "a-token-for-the-benchmark-" + vantage;
    }

    private void startRemoteProbe(String vantage) throws IOException {
        Map<String, String> environment = Scene.environment();
        environment.put("PARALLAX_PROBE_TOKEN", token(vantage));
        var probe = new RemoteProbe(
                List.of("--backend", up.api.url(), "--vantage", vantage), Ports.free(), environment, directory);
        ChildProcess child = ChildProcess.start(probe.prepare(), directory.resolve(vantage + ".log"));
        remoteProbes.add(child);
        child.awaitReady(probe, Waiting.PATIENCE);
        probes.add(new Api(probe.port()));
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

    /** By process. That of {@code up} is what remains of all below it. */
    Map<String, Usage> usage() {
        Map<String, Usage> usage = new LinkedHashMap<>();
        processes.keySet().forEach(name -> usage.put(name, process(name).usage()));
        usage.put("up", new Proc(up.process()).usageWithout(processes.values()));
        if (!remoteProbes.isEmpty()) {
            usage.put(
                    "remote probes",
                    Usage.sum(Lists.transform(remoteProbes, child -> new Proc(child.handle()).usage())));
        }
        return usage;
    }

    long megabytes() {
        return Usage.sum(usage().values()).megabytes();
    }

    /** Throws if it has died, whatever {@code up} has started in its place. */
    Proc process(String name) {
        Proc process = processes.get(name);
        if (!process.handle().isAlive()) {
            throw new IllegalStateException(name + " died; its log is in " + directory.resolve("data/logs"));
        }
        return process;
    }

    /** Of all probes together. */
    Metrics probeMetrics() throws IOException, InterruptedException {
        var all = new StringJoiner("\n");
        for (Api probe : probes) {
            all.add(probe.metrics().text());
        }
        return new Metrics(all.toString());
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

    private Connection database() throws SQLException {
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

    /** The cause and subject of all that were ever opened, of any severity. */
    List<String> incidents() throws SQLException {
        return column("select cause || ' ' || subject from incidents order by opened_at");
    }

    /** Whether so many checks have a stored result, and each discovered name is known to have worked. */
    boolean hasStored(int checks) throws SQLException {
        return column("select 1 from targets where target like '%parallax.dev/unproven-at%' limit 1")
                        .isEmpty()
                && column("select 1 from outbox limit 1").isEmpty()
                && number("select count(*) from facts where key like 'observation %'") >= checks;
    }

    /** Of an expression, over each row {@code t} of both services' tables. */
    long sumOverTables(String expression) throws SQLException {
        return number(
                column(
                                "select schemaname || '.' || tablename from pg_tables where schemaname in ('diagnosis', 'notifier')")
                        .stream()
                        .map(table -> text("(select coalesce(sum(%s), 0) from %s t)", expression, table))
                        .collect(joining(" + ", "select ", "")));
    }

    private long number(String query) throws SQLException {
        return Long.parseLong(column(query).get(0));
    }

    private List<String> column(String query) throws SQLException {
        try (Connection connection = database();
                var statement = connection.createStatement();
                var rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    @Override
    public void close() {
        kafka.close();
        Processes.stop(remoteProbes);
        up.close();
        webhook.close();
    }
}
