package dev.parallax.e2e.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.parallax.e2e.Api;
import dev.parallax.e2e.Packaged;
import dev.parallax.e2e.Waiting;
import dev.parallax.localfleet.Database;
import dev.parallax.localfleet.process.ChildProcess;
import dev.parallax.localfleet.process.Ports;
import dev.parallax.testing.servers.Broker;
import dev.parallax.testing.servers.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The packaged diagnosis service with a file of tokens, as Compose runs it. */
@ExtendWith(NeedsBrowser.class)
class SignInIT {
    private static final String FIRST = "the-token-that-is-withdrawn";
    private static final String SECOND = "the-token-that-replaces-it";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path directory;

    @Test
    void aTokenSignsABrowserInUntilItIsWithdrawn() throws IOException {
        Path tokens = Files.writeString(directory.resolve("tokens"), FIRST);
        Path log = directory.resolve("diagnosis.log");
        try (Broker kafka = TestServers.kafka()) {
            Packaged service = diagnosis(tokens, kafka, TestServers.postgres());
            ChildProcess child = ChildProcess.start(service.prepare(), log);
            try (Browser browser = new Browser(new Api(service.port()).url(), directory.resolve("browser"))) {
                child.awaitReady(service, Waiting.PATIENCE);

                browser.open("/history?status=open");
                signIn(browser, SECOND);
                assertThat(browser.text("[role=alert]")).contains("not accepted");
                signIn(browser, FIRST);
                assertThat(browser.run("return location.pathname + location.search"))
                        .isEqualTo("/history?status=open");
                assertThat(browser.run("return document.cookie")).isEqualTo("");

                Files.writeString(tokens, SECOND);
                Waiting.patiently("the session to end").until(() -> {
                    browser.open("/");
                    return isAskedToSignIn(browser);
                });
                signIn(browser, SECOND);
                browser.press("Sign out");
                browser.open("/");
                assertThat(isAskedToSignIn(browser)).isTrue();
            } finally {
                child.stop();
            }
        }
        assertThat(Files.readString(log)).doesNotContain(FIRST, SECOND);
    }

    private Packaged diagnosis(Path tokens, Broker kafka, Database database) {
        Map<String, String> environment = Packaged.environment(kafka, database);
        environment.put("PARALLAX_WRITE_TOKENS_FILE", tokens.toString());
        return new Packaged("diagnosis-service", Ports.free(), List.of(), environment, directory);
    }

    private static void signIn(Browser browser, String token) {
        browser.find("#token").sendKeys(token);
        browser.press("Sign in");
    }

    private static boolean isAskedToSignIn(Browser browser) {
        return browser.text("h1").equals("Sign in to Parallax");
    }
}
