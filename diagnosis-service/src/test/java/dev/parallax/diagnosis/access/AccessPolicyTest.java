package dev.parallax.diagnosis.access;

import static dev.parallax.diagnosis.store.Samples.NOON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.base.Splitter;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessPolicyTest {
    private static final String OLD = "the-token-from-last-year";
    private static final String NEW = "the/token+from/today==";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::", "192.0.2.1", "parallax.example"})
    void aWideAddressNeedsTokensOrOidc(String host) {
        String wide = "QUARKUS_HTTP_HOST=" + host;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> policy(wide + ";PARALLAX_WRITE_TOKENS= "))
                .withMessageContainingAll(host, "PARALLAX_WRITE_TOKENS", "QUARKUS_OIDC_AUTH_SERVER_URL", "127.0.0.1");
        assertThat(policy(wide + ";PARALLAX_READ_TOKENS=" + OLD).isLocalOnly()).isFalse();
        assertThat(policy(wide + ";QUARKUS_OIDC_AUTH_SERVER_URL=https://id.example")
                        .isLocalOnly())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "QUARKUS_HTTP_HOST=::1, OFF",
        "QUARKUS_OIDC_AUTH_SERVER_URL=, OFF",
        "QUARKUS_OIDC_AUTH_SERVER_URL=https://id.example;QUARKUS_OIDC_TENANT_ENABLED=false, OFF",
        "QUARKUS_OIDC_AUTH_SERVER_URL=https://id.example, BEARER",
        "QUARKUS_OIDC_PUBLIC_KEY=key;QUARKUS_OIDC_CLIENT_ID=a, BEARER",
        "QUARKUS_OIDC_AUTH_SERVER_URL=https://id.example;QUARKUS_OIDC_CLIENT_ID=a;QUARKUS_OIDC_APPLICATION_TYPE=service, BEARER",
        "QUARKUS_OIDC_AUTH_SERVER_URL=https://id.example;QUARKUS_OIDC_CLIENT_ID=a, SIGN_IN"
    })
    void oidcFollowsFromQuarkusOwnVariables(String variables, AccessPolicy.Oidc expected) {
        assertThat(policy(variables).oidc()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PARALLAX_READ_TOKENS=hunter2                                 | Entry 1 of PARALLAX_READ_TOKENS is not a token
            PARALLAX_WRITE_TOKENS=long-enough-to-count,${hunter2-hunter2} | Entry 2 of PARALLAX_WRITE_TOKENS is not a token
            PARALLAX_WRITE_TOKENS=,                                      | hold no token
            PARALLAX_WRITE_TOKENS_FILE=hunter2                           | PARALLAX_WRITE_TOKENS_FILE does not exist
            """)
    void aBadSettingIsNamedAndNotRepeated(String variables, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> policy(variables))
                .withMessageContaining(message)
                .withMessageNotContaining("hunter2");
    }

    @Test
    void aFileRotatesTokensAndEndsTheirSessions() throws IOException {
        Path file = Files.writeString(directory.resolve("tokens"), "# on call\r\n\r\nada:" + OLD + "\r\n");
        AccessPolicy policy = policy("PARALLAX_WRITE_TOKENS_FILE=" + file);
        Tokens tokens = policy.tokens();
        String cookie = Session.start(tokens.find(OLD).orElseThrow(), NOON);

        Files.writeString(file, NEW + "\nshort");
        assertThatIllegalArgumentException().isThrownBy(tokens::refresh).withMessageContaining("Line 2");
        assertThat(Session.resume(cookie, tokens, NOON)
                        .map(token -> token.caller(Caller.Proof.COOKIE).name()))
                .hasValue("ada");

        Files.writeString(file, NEW);
        tokens.refresh();
        assertThat(tokens.find(NEW)).isPresent();
        assertThat(tokens.find(OLD)).isEmpty();
        assertThat(Session.resume(cookie, tokens, NOON)).isEmpty();

        Files.writeString(file, "");
        tokens.refresh();
        assertThat(tokens.find(NEW)).isEmpty();
        assertThat(policy.isLocalOnly()).isFalse();
    }

    @Test
    void aSessionEndsAndCannotBeProlonged() {
        Tokens tokens = policy("PARALLAX_READ_TOKENS=" + OLD + ";PARALLAX_WRITE_TOKENS=" + NEW)
                .tokens();
        String cookie = Session.start(tokens.find(OLD).orElseThrow(), NOON);

        assertThat(Session.resume(cookie, tokens, NOON.plus(Session.LIFE).minusSeconds(1))
                        .map(Token::level))
                .hasValue(AccessLevel.READ);
        assertThat(Session.resume(cookie, tokens, NOON.plus(Session.LIFE))).isEmpty();
        assertThat(Session.resume("9" + cookie, tokens, NOON)).isEmpty();
        assertThat(Session.resume("", tokens, NOON)).isEmpty();
    }

    private static AccessPolicy policy(String variables) {
        return AccessPolicy.of(new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withSources(new EnvConfigSource(
                        Splitter.on(';')
                                .withKeyValueSeparator(Splitter.on('=').limit(2))
                                .split(variables),
                        300))
                .withSources(new OidcDefaults())
                .withDefaultValue("quarkus.http.host", "127.0.0.1")
                .build());
    }
}
