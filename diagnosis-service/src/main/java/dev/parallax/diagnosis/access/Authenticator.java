package dev.parallax.diagnosis.access;

import io.quarkus.vertx.http.runtime.security.HttpAuthenticator;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Optional;

/** Finds out who makes a request. */
@Singleton
class Authenticator {
    private static final String BEARER = "Bearer ";

    private final AccessPolicy policy;
    private final Provider<HttpAuthenticator> oidc;
    private final Clock clock;

    Authenticator(AccessPolicy policy, Provider<HttpAuthenticator> oidc, Clock clock) {
        this.policy = policy;
        this.oidc = oidc;
        this.clock = clock;
    }

    static Optional<String> bearer(RoutingContext context) {
        return Optional.ofNullable(context.request().getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip());
    }

    /** Fails with Quarkus's exceptions for an OIDC token that is refused, and for each step of the code flow. */
    Uni<Optional<Caller>> identify(RoutingContext context) {
        Optional<String> bearer = bearer(context);
        Caller.Proof proof = bearer.isPresent() ? Caller.Proof.BEARER : Caller.Proof.COOKIE;
        Optional<Token> token = bearer.isPresent()
                ? policy.tokens().find(bearer.get())
                : Optional.ofNullable(context.request().getCookie(Session.COOKIE))
                        .map(Cookie::getValue)
                        .flatMap(cookie -> Session.resume(cookie, policy.tokens(), clock.instant()));
        if (token.isPresent() || policy.oidc() == AccessPolicy.Oidc.OFF) {
            return Uni.createFrom().item(token.map(found -> found.caller(proof)));
        }
        return Uni.createFrom()
                .deferred(() -> oidc.get().attemptAuthentication(context))
                .map(identity -> Optional.ofNullable(identity)
                        .filter(found -> !found.isAnonymous())
                        .map(found -> policy.roles().caller(found, proof)));
    }

    /** Sets the status, headers and cookie that send a browser to the identity provider. */
    Uni<Boolean> beginCodeFlow(RoutingContext context) {
        return oidc.get().sendChallenge(context);
    }
}
