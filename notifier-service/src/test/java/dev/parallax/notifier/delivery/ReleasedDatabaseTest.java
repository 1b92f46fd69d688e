package dev.parallax.notifier.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.channels.send.Alert;
import dev.parallax.core.event.DeliveryEvent;
import dev.parallax.core.event.IncidentEvent;
import dev.parallax.core.json.Json;
import dev.parallax.localfleet.Database;
import dev.parallax.testing.fixtures.FixtureSet;
import dev.parallax.testing.fixtures.LostValues;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Upgrades each release's database. Flyway refuses to if a migration in its history has been edited or removed. */
@ParameterizedClass
@MethodSource("dev.parallax.testing.fixtures.FixtureSet#all")
record ReleasedDatabaseTest(FixtureSet set) {
    private static final Instant LATER = Instant.parse("2200-01-01T00:00:00Z");

    private static Jdbi database;

    @BeforeParameterizedClassInvocation
    static void upgrade(FixtureSet set) throws IOException, SQLException {
        Database server = set.restore();
        Flyway.configure()
                .dataSource(server.jdbcUrl(), server.user(), server.password())
                .schemas("notifier")
                .locations("db/notifier")
                .load()
                .migrate();
        database = Jdbi.create(server.jdbcUrl(), server.user(), server.password());
    }

    @Test
    void aPendingDeliveryIsTakenUp() {
        String stored = column("select alert from notifier.delivery where receiver = 'away' order by position")
                .get(0);

        Delivery delivery =
                new DeliveryQueue(database, () -> LATER).claimToGiveUp("away").orElseThrow();

        assertThat(delivery.alert().kind()).isEqualTo(Alert.Kind.OPENED);
        assertThat(delivery.claim()).isGreaterThan(1);
        assertThat(LostValues.between(stored, Json.write(delivery.alert()))).isEmpty();
        database.useHandle(handle -> assertThat(new IncidentSubscribers(handle, LATER)
                        .of(delivery.alert().incident().id()))
                .contains("away"));
    }

    @Test
    void aSilencedIncidentIsStillHeld() {
        database.useHandle(handle -> {
            LatestEventStore latestEvents = new LatestEventStore(handle, LATER);
            assertThat(latestEvents.held())
                    .isNotEmpty()
                    .allSatisfy(held -> assertThat(latestEvents.lock(held))
                            .map(event -> event.incident().id())
                            .contains(held.incident()));
        });
    }

    @Test
    void eachIncidentGoesOnFromItsLastEvent() {
        assertThat(column("select event from notifier.incident"))
                .isNotEmpty()
                .allSatisfy(stored -> database.useHandle(handle -> {
                    IncidentEvent last = Json.read(stored, IncidentEvent.class);
                    var next = new IncidentEvent(last.id(), last.sequence() + 1, last.type(), LATER, last.incident());
                    LatestEventStore latestEvents = new LatestEventStore(handle.begin(), LATER);
                    var replayed = latestEvents.advance(last);
                    var step = latestEvents.advance(next);
                    handle.rollback();

                    assertThat(replayed).isEmpty();
                    assertThat(LostValues.between(
                                    stored, Json.write(step.orElseThrow().before())))
                            .isEmpty();
                }));
    }

    @Test
    void everyAlertAndResultIsReadWhole() {
        assertThat(column("select alert from notifier.follower union all select alert from notifier.delivery"))
                .isNotEmpty()
                .allSatisfy(stored -> assertReadWhole(stored, Alert.class));
        column("select event from notifier.result").forEach(stored -> assertReadWhole(stored, DeliveryEvent.class));
    }

    private static void assertReadWhole(String stored, Class<?> type) {
        assertThat(LostValues.between(stored, Json.write(Json.read(stored, type))))
                .isEmpty();
    }

    private static List<String> column(String query) {
        return database.withHandle(
                handle -> handle.createQuery(query).mapTo(String.class).list());
    }
}
