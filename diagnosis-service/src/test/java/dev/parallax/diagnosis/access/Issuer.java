package dev.parallax.diagnosis.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.parallax.core.json.Json;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.AlgorithmIdentifiers;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.lang.JoseException;

/**
 * An OIDC provider on loopback. In place of a login form, {@code /authorize} takes the user's {@code group}. Tests get
 * bearer tokens by posting claims to {@code /mint}, or to {@code /forge} for a key that it does not publish.
 */
public class Issuer implements QuarkusTestResourceLifecycleManager {
    private static final String CLIENT = "parallax";
    private static final String SECRET = "a-client-secret-that-only-tests-use";

    private HttpServer server;
    private RsaJsonWebKey key;
    private RsaJsonWebKey unpublished;

    @Override
    public Map<String, String> start() {
        try {
            key = newKey();
            unpublished = newKey();
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException | JoseException e) {
            throw new IllegalStateException(e);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange, new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            } catch (JoseException | InvalidJwtException e) {
                throw new IOException(e);
            }
        });
        server.start();
        return Map.of(
                "quarkus.oidc.auth-server-url", url(),
                "quarkus.oidc.client-id", CLIENT,
                "quarkus.oidc.credentials.secret", SECRET,
                "quarkus.oidc.token.audience", CLIENT);
    }

    @Override
    public void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange, String body) throws IOException, JoseException, InvalidJwtException {
        switch (exchange.getRequestURI().getPath()) {
            case "/.well-known/openid-configuration" ->
                send(
                        exchange,
                        Json.write(Map.of(
                                "issuer", url(),
                                "authorization_endpoint", url() + "/authorize",
                                "token_endpoint", url() + "/token",
                                "jwks_uri", url() + "/keys")));
            case "/keys" -> send(exchange, new JsonWebKeySet(key).toJson());
            case "/authorize" -> {
                Map<String, String> query = form(exchange.getRequestURI().getRawQuery());
                exchange.getResponseHeaders()
                        .set(
                                "Location",
                                URLDecoder.decode(query.get("redirect_uri"), UTF_8) + "?code=" + query.get("group")
                                        + "&state=" + query.get("state"));
                exchange.sendResponseHeaders(302, -1);
            }
            case "/token" -> redeem(exchange, form(body).get("code"));
            case "/mint" -> send(exchange, sign(body, key));
            case "/forge" -> send(exchange, sign(body, unpublished));
            default -> exchange.sendResponseHeaders(404, -1);
        }
    }

    private void redeem(HttpExchange exchange, String code) throws IOException, JoseException, InvalidJwtException {
        String client = "Basic " + Base64.getEncoder().encodeToString((CLIENT + ":" + SECRET).getBytes(UTF_8));
        if (code.equals("spent") || !client.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            exchange.sendResponseHeaders(400, -1);
            return;
        }
        String token = sign(Json.write(Map.of("email", "ada@example.com", "groups", List.of(code))), key);
        send(exchange, Json.write(Map.of("token_type", "Bearer", "id_token", token, "access_token", token)));
    }

    private String sign(String given, RsaJsonWebKey with) throws JoseException, InvalidJwtException {
        JwtClaims claims = new JwtClaims();
        claims.setIssuer(url());
        claims.setAudience(CLIENT);
        claims.setSubject("user-1");
        claims.setIssuedAtToNow();
        claims.setClaim("exp", Instant.now().plusSeconds(600).getEpochSecond());
        JwtClaims.parse(given).getClaimsMap().forEach(claims::setClaim);
        JsonWebSignature signature = new JsonWebSignature();
        signature.setPayload(claims.toJson());
        signature.setKey(with.getPrivateKey());
        signature.setKeyIdHeaderValue(with.getKeyId());
        signature.setAlgorithmHeaderValue(AlgorithmIdentifiers.RSA_USING_SHA256);
        return signature.getCompactSerialization();
    }

    private String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static RsaJsonWebKey newKey() throws JoseException {
        RsaJsonWebKey key = RsaJwkGenerator.generateJwk(2048);
        key.setKeyId("1");
        return key;
    }

    private static Map<String, String> form(String text) {
        return Splitter.on('&').withKeyValueSeparator(Splitter.on('=').limit(2)).split(text);
    }

    private static void send(HttpExchange exchange, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
