package dev.parallax.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Stopwatch;
import dev.parallax.core.event.Topic;
import dev.parallax.core.fact.Heartbeat;
import dev.parallax.e2e.Api;
import dev.parallax.e2e.Inbox;
import dev.parallax.e2e.Inbox.Mood;
import dev.parallax.e2e.Waiting;
import dev.parallax.e2e.faults.DatabaseOperator.Lock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The promises of docs/operations.md. In each story one incident is open across a fault of Parallax's own, a second
 * record goes missing during it, and both are repaired after it. The stories share a fleet, each with fresh names.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsIT {
    private static final List<String> STORIES = List.of(
            "probe",
            "diagnosis",
            "notifier",
            "kafka",
            "postgres",
            "receivers",
            "unreadable",
            "replay",
            "replica",
            "resolver",
            "pooler",
            "hung",
            "failover",
            "frozen");

    /** Its alert is what the notifier hangs over. */
    private static final String QUEUED = "hung-queued";

    private static Fleet fleet;
    private static AlertLedger ledger;

    private String before;
    private String during;

    @BeforeAll
    static void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
        fleet = new Fleet(directory);
        ledger = new AlertLedger(fleet.scene.zone, fleet.receivers.audit);
        fleet.start(Stream.concat(
                        Stream.of(QUEUED),
                        STORIES.stream().flatMap(story -> Stream.of(story + "-before", story + "-during")))
                .toList());
    }

    @AfterAll
    static void stop() {
        fleet.close();
    }

    @AfterEach
    void thaw() {
        fleet.thawAll();
    }

    /** First, while the sessions that the migrations used are still in the pooler. */
    @Test
    @Order(1)
    void aReadOnlyServerBehindPgBouncer() throws Exception {
        assumeTrue(fleet.pooledDatabase().isPresent());
        begin("pooler");
        List<Node> clients = List.of(fleet.diagnosis, fleet.notifier);
        String state = "select concat_ws(' ', current_setting('search_path'), current_setting('role'),"
                + " current_setting('lock_timeout'), (select count(*) from pg_prepared_statements))";

        try (var pooled = new DatabaseOperator(fleet.pooledDatabase().orElseThrow());
                var direct = new DatabaseOperator(fleet.database())) {
            assertThat(direct.value("select count(*) from pg_tables where schemaname = 'public'"))
                    .isEqualTo("0");
            for (int turn = 0; turn < 50; turn++) {
                assertThat(pooled.value(state)).isEqualTo(direct.value(state));
            }

            // Sessions that begin from now on stay read-only for as long as they last.
            direct.execute("alter database postgres set default_transaction_read_only = on");
            direct.execute("select pg_terminate_backend(pid) from pg_stat_activity"
                    + " where backend_type = 'client backend' and pid <> pg_backend_pid()");
            ledger.breakName(during);
            awaitNotReady(clients);
            assertCalm(clients, "parallax_database_up");
            direct.execute("alter database postgres reset default_transaction_read_only");
        }

        awaitReady(clients);
        end();
    }

    /** Second, so that the replicas that hang are those behind PgBouncer. */
    @Test
    @Order(2)
    void replicasThatHangWithEveryLockAndThenWake() throws Exception {
        begin("hung");
        Node judge = fleet.diagnosis;
        Node notifier = fleet.notifier;
        try (var database = new DatabaseOperator(fleet.database())) {
            database.freezeHolding(
                    notifier,
                    "select from notifier.pace for update",
                    () -> ledger.breakName(QUEUED),
                    new Lock("notifier.pace", "RowShareLock", 1));
            fleet.notifier = fleet.replica("notifier");
            fleet.notifier.launch();
            database.freezeHolding(
                    judge,
                    "select from diagnosis.revisions for update; lock table diagnosis.incidents, diagnosis.outbox",
                    () -> ledger.breakName(during),
                    new Lock("diagnosis.judge", "RowExclusiveLock", 1),
                    new Lock("diagnosis.revisions", "RowExclusiveLock", 1),
                    new Lock("diagnosis.outbox", "AccessShareLock", 3));
        }
        fleet.diagnosis = fleet.replica("diagnosis");
        Node.start(fleet.diagnosis, fleet.notifier);

        ledger.awaitOpened(QUEUED);
        ledger.awaitOpened(during);
        judge.thaw();
        notifier.thaw();

        awaitReady(List.of(judge, notifier));
        Waiting.patiently("the old judge to stand back")
                .until(() -> judge.api().metrics().sum("parallax_judge_active") == 0);
        ledger.repair(QUEUED);
        end();
        ledger.awaitResolved(QUEUED);
        assertThat(judge.api().metrics().sum("parallax_judge_active")).isZero();
        assertThat(isLive(judge) && isLive(notifier)).isTrue();
        fleet.bypassPooler();
    }

    @Test
    void aFailoverThatLeavesTheOldServerAsAStandby() throws Exception {
        fleet.bypassPooler();
        begin("failover");
        List<Node> clients = List.of(fleet.diagnosis, fleet.notifier);
        fleet.postgres.skipLog();

        Node standby = fleet.demotePostgres();
        try {
            ledger.breakName(during);
            awaitLogs(List.of(standby), "pg_terminate_backend(pg_backend_pid())");
            awaitNotReady(clients);
            assertCalm(clients, "parallax_database_up");

            Node.start(fleet.postgres);

            awaitReady(clients);
            end();
        } finally {
            Node.stop(standby);
        }
    }

    /** The two overlap to save time. Each outlasts a probe's silence and the clients' timeouts, and is alone for a while. */
    @Test
    void aFrozenKafkaAndAFrozenPostgres() throws Exception {
        begin("frozen");
        List<Node> clients = List.of(fleet.diagnosis, fleet.notifier);

        fleet.kafka.freeze();
        Stopwatch kafkaFrozen = Stopwatch.createStarted();
        ledger.breakName(during);
        awaitLogs(fleet.services(), "is unavailable");
        assertCalm(fleet.services(), "parallax_kafka_up");
        ledger.assertOpen(fleet.diagnosis.api(), before);
        for (Node service : fleet.services()) {
            service.skipLog();
        }

        fleet.postgres.freeze();
        Stopwatch postgresFrozen = Stopwatch.createStarted();
        awaitLogs(clients, "PostgreSQL is unavailable");
        awaitOverdueHeartbeats(kafkaFrozen);
        fleet.kafka.thaw();
        awaitLogs(fleet.services(), "is back after");
        awaitNotReady(clients);
        awaitOverdueHeartbeats(postgresFrozen);
        assertCalm(clients, "parallax_database_up");
        fleet.postgres.thaw();

        awaitReady(fleet.services());
        end();
    }

    @ParameterizedTest
    @ValueSource(strings = {"probe", "diagnosis", "notifier"})
    void aKilledService(String service) throws Exception {
        begin(service);
        Node victim = fleet.services().get(DocumentedAcls.USERS.indexOf(service));
        Stopwatch away = Stopwatch.createStarted();

        victim.kill();
        ledger.breakName(during);
        Node.start(victim);

        ledger.awaitOpened(during);
        if (victim == fleet.probe && away.elapsed().plus(Heartbeat.PERIOD).compareTo(Heartbeat.PATIENCE) > 0) {
            ledger.excuseSilenceSoFar();
        }
        end();
    }

    @Test
    void kafkaAwayForLongerThanAProbeMayBeSilent() throws Exception {
        begin("kafka");
        Stopwatch away = Stopwatch.createStarted();

        fleet.kafka.kill();
        ledger.breakName(during);

        awaitLogs(fleet.services(), "is unavailable");
        awaitTwoRoundsOfLookups();
        Node newcomer = fleet.replica("probe");
        newcomer.launch();
        Waiting.patiently("a probe to start without Kafka").ignoreExceptions().until(() -> isLive(newcomer));
        assertThat(newcomer.api().isReady()).isFalse();
        newcomer.kill();
        awaitOverdueHeartbeats(away);
        assertCalm(fleet.services(), "parallax_kafka_up");

        Node.start(fleet.kafka);

        awaitLogs(fleet.services(), "is back after");
        end();
    }

    @Test
    void aRestartOfPostgres() throws Exception {
        begin("postgres");
        List<Node> clients = List.of(fleet.diagnosis, fleet.notifier);

        Node.stop(fleet.postgres);
        ledger.breakName(during);

        awaitLogs(clients, "PostgreSQL is unavailable");
        Node newcomer = fleet.replica("notifier");
        newcomer.launch();
        awaitLogs(List.of(newcomer), "PostgreSQL is unavailable");
        awaitTwoRoundsOfLookups();
        assertCalm(clients, "parallax_database_up");

        Node.start(fleet.postgres, newcomer);
        Node.stop(newcomer);

        awaitLogs(clients, "PostgreSQL is back after");
        end();
    }

    @Test
    void receiversThatAnswer429Or500OrNever() throws Exception {
        begin("receivers");
        Receivers receivers = fleet.receivers;
        List<Inbox> troubled = List.of(receivers.busy, receivers.failing, receivers.mute);
        troubled.forEach(inbox -> ledger.awaitOpened(inbox, before));

        receivers.busy.become(Mood.BUSY);
        receivers.failing.become(Mood.FAILING);
        receivers.mute.become(Mood.MUTE);
        ledger.breakName(during);

        end();
        Waiting.patiently("refusals")
                .until(() ->
                        troubled.stream().noneMatch(inbox -> inbox.refused().isEmpty()));
        for (Inbox inbox : troubled) {
            inbox.become(Mood.ACCEPTING);
        }
        for (Inbox inbox : troubled) {
            ledger.awaitResolved(inbox, before, during);
            AlertLedger.auditAlerts(inbox);
        }
    }

    @Test
    void unreadableRecordsOnEachTopic() throws Exception {
        begin("unreadable");
        List<byte[]> values = List.of(
                new byte[] {-1, 0, -2},
                "{\"schema\": 1, \"data\": []}".getBytes(UTF_8),
                "{\"schema\": 99, \"data\": {}}".getBytes(UTF_8));
        List<String> places = new ArrayList<>();

        for (Topic<?> topic : Topic.ALL) {
            if (!topic.equals(Topic.DEAD_LETTERS)) {
                places.addAll(fleet.operator.write(topic.name(), values));
            }
        }
        ledger.breakName(during);

        fleet.operator.awaitDeadLetters(places);
        assertThat(fleet.notifier.api().metrics().sum("parallax_dead_letters_total"))
                .isPositive();
        end();
    }

    @Test
    void theLossOfAReplicaOfDiagnosisAndOfTheNotifier() throws Exception {
        Node diagnosis = fleet.replica("diagnosis");
        Node notifier = fleet.replica("notifier");
        Node.start(diagnosis, notifier);
        fleet.operator.awaitSharedBetweenTwo("parallax-diagnosis-observations");
        fleet.operator.awaitSharedBetweenTwo("parallax-notifier");
        begin("replica");

        // The older replica of diagnosis is the one that judges.
        fleet.diagnosis.kill();
        fleet.notifier.kill();
        fleet.diagnosis = diagnosis;
        fleet.notifier = notifier;
        ledger.breakName(during);

        end();
    }

    @Test
    void aDeadResolverWhileEveryConnectionIsMadeAnew() throws Exception {
        begin("resolver");

        fleet.killResolver();
        try {
            awaitLogs(fleet.services(), SecuredKafka.ADVERTISED + " does not resolve");
            fleet.postgres.kill();
            Node.stop(fleet.kafka);
            ledger.breakName(during);
            Node.start(fleet.kafka, fleet.postgres);

            end();
            ledger.awaitResolved(fleet.receivers.spare, during);
            AlertLedger.auditAlerts(fleet.receivers.spare);
            awaitLogs(List.of(fleet.notifier), "the heartbeat URL does not resolve");
            fleet.receivers.heartbeat.post(fleet.receivers.heartbeat.posts().size());
            awaitLogs(List.of(fleet.notifier), "to impostor: TLS failed");
            assertThat(fleet.receivers.impostor.posts()).isEmpty();
            assertThat(fleet.notifier.log()).doesNotContain(Receivers.HOST);
        } finally {
            fleet.reviveResolver();
        }
    }

    /** Last, so that there is the most to replay. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aReplayFromOffsetZero() throws Exception {
        begin("replay");

        Node.stop(fleet.diagnosis, fleet.notifier);
        var offsets = fleet.operator.offsets();
        assertThat(offsets)
                .containsKeys("parallax-diagnosis-observations", "parallax-diagnosis-facts", "parallax-notifier");
        fleet.operator.rewind(offsets);
        ledger.breakName(during);
        Node.start(fleet.diagnosis, fleet.notifier);

        fleet.operator.awaitOffsets(offsets);
        end();
    }

    private void begin(String story) throws IOException {
        before = story + "-before";
        during = story + "-during";
        fleet.startWhatIsDown();
        ledger.breakName(before);
        ledger.awaitOpened(before);
        for (Node service : fleet.services()) {
            service.skipLog();
        }
    }

    private void end() throws Exception {
        ledger.awaitOpened(during);
        ledger.assertOpen(fleet.diagnosis.api(), before);
        ledger.repair(before, during);
        ledger.awaitResolved(before, during);
        ledger.audit(fleet.diagnosis.api());
        for (Node service : fleet.services()) {
            assertThat(isLive(service)).as("%s is live", service).isTrue();
            assertThat(service.log()).doesNotContain(SecuredKafka.password(""), "AuthorizationException");
        }
    }

    /** They say it once and with no errors, show it in a metric, and do not ask to be restarted. */
    private static void assertCalm(List<Node> services, String gauge) throws Exception {
        for (Node service : services) {
            assertThat(service.log()).containsOnlyOnce("is unavailable").doesNotContain(" ERROR ");
            assertThat(service.api().metrics().text()).contains(gauge + " 0.0");
            assertThat(isLive(service)).as("%s is live", service).isTrue();
        }
    }

    private static void awaitOverdueHeartbeats(Stopwatch away) {
        Duration overdue = Heartbeat.PATIENCE.plus(Heartbeat.PERIOD);
        Waiting.patiently("heartbeats to be overdue").until(() -> away.elapsed().compareTo(overdue) > 0);
    }

    /** For some checks in a row, and not only for the one that met a broken connection. */
    private static void awaitNotReady(List<Node> services) {
        Waiting.patiently("services not to be ready")
                .during(Duration.ofSeconds(3))
                .until(() ->
                        services.stream().noneMatch(service -> service.api().isReady()));
    }

    private static void awaitReady(List<Node> services) {
        Waiting.patiently("services to be ready")
                .until(() -> services.stream().allMatch(service -> service.api().isReady()));
    }

    private static void awaitTwoRoundsOfLookups() throws IOException, InterruptedException {
        Api probe = fleet.probe.api();
        double enough = probe.metrics().sum("parallax_checks_total")
                + 2 * probe.metrics().sum("parallax_checks_scheduled");
        Waiting.patiently("more lookups").until(() -> probe.metrics().sum("parallax_checks_total") > enough);
    }

    private static void awaitLogs(List<Node> services, String words) {
        services.forEach(service -> Waiting.patiently(words + " in " + service)
                .untilAsserted(() -> assertThat(service.log()).contains(words)));
    }

    private static boolean isLive(Node service) throws IOException, InterruptedException {
        return service.api().send("/q/health/live").statusCode() == 200;
    }
}
