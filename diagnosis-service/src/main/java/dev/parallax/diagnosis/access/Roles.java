package dev.parallax.diagnosis.access;

import com.google.common.base.Splitter;
import io.quarkus.oidc.TokenIntrospection;
import io.quarkus.oidc.runtime.OidcUtils;
import io.quarkus.security.identity.SecurityIdentity;
import jakarta.json.JsonString;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jspecify.annotations.Nullable;

/** The roles or scopes that give an OIDC identity each level. A star stands for anyone whom the issuer knows. */
record Roles(List<String> read, List<String> write) {
    private static final Splitter WORDS = Splitter.on(' ').omitEmptyStrings();

    Caller caller(SecurityIdentity identity, Caller.Proof proof) {
        Set<String> held = new HashSet<>(identity.getRoles());
        held.add("*");
        String name = identity.getPrincipal().getName();
        if (identity.getPrincipal() instanceof JsonWebToken token) {
            // RFC 9068 names it scope; Entra ID and Okta write scp.
            Stream.of("scope", "scp")
                    .flatMap(claim -> words(token.getClaim(claim)))
                    .forEach(held::add);
            if (Objects.equals(name, token.getSubject())) {
                name = words(token.getClaim("email")).findFirst().orElse(name);
            }
        }
        TokenIntrospection opaque = identity.getAttribute(OidcUtils.INTROSPECTION_ATTRIBUTE);
        if (opaque != null && opaque.getScopes() != null) {
            held.addAll(opaque.getScopes());
        }
        return new Caller(name, level(held), proof);
    }

    private AccessLevel level(Set<String> held) {
        if (!Collections.disjoint(held, write)) {
            return AccessLevel.WRITE;
        }
        return Collections.disjoint(held, read) ? AccessLevel.NONE : AccessLevel.READ;
    }

    private static Stream<String> words(@Nullable Object claim) {
        if (claim instanceof Collection<?> several) {
            return several.stream().flatMap(Roles::words);
        } else if (claim instanceof JsonString text) {
            return WORDS.splitToStream(text.getString());
        }
        return claim instanceof String text ? WORDS.splitToStream(text) : Stream.empty();
    }
}
