package dev.parallax.diagnosis.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.diagnosis.api.Backends;
import dev.parallax.diagnosis.store.IncidentStore;
import dev.parallax.diagnosis.store.Samples;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.net.URI;
import java.util.List;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Guarded.class)
@QuarkusTestResource(Backends.class)
class ReaderPagesTest {
    @TestHTTPResource
    URI base;

    @Inject
    Jdbi jdbi;

    @Test
    void onlyAWriterIsOfferedTheForms() {
        Samples.Draft open = Samples.incident("readers.example");
        jdbi.useHandle(handle -> new IncidentStore().apply(handle, List.of(open.quietly())));

        for (String path : List.of("/incidents/" + open.id, "/explain")) {
            assertThat(page(path, Guarded.READER)).contains("write access").doesNotContain("<form");
            assertThat(page(path, Guarded.WRITER)).contains("<form").doesNotContain("write access");
        }
    }

    private String page(String path, String token) {
        return new Client(base)
                .send("GET", path, "", "Authorization", "Bearer " + token)
                .body();
    }
}
