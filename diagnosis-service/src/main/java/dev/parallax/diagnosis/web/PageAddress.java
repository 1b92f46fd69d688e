package dev.parallax.diagnosis.web;

import com.google.common.base.Strings;
import dev.parallax.diagnosis.http.Query;
import jakarta.ws.rs.core.MultivaluedHashMap;
import jakarta.ws.rs.core.MultivaluedMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A page's path and parameters, from which its links to itself are made. */
public final class PageAddress {
    private final String path;
    private final MultivaluedMap<String, String> parameters = new MultivaluedHashMap<>();

    PageAddress(String path, Map<String, List<String>> given) {
        this.path = path;
        given.forEach((name, values) -> values.stream()
                .filter(value -> !value.isBlank())
                .forEach(value -> parameters.add(name, value.strip())));
    }

    /** The first value, or the empty string. */
    public String value(String name) {
        return Strings.nullToEmpty(parameters.getFirst(name));
    }

    public List<String> values(String name) {
        return parameters.getOrDefault(name, List.of());
    }

    public boolean has(String name) {
        return parameters.containsKey(name);
    }

    public PageAddress with(String name, String value) {
        PageAddress changed = without(name);
        changed.parameters.putSingle(name, value);
        return changed;
    }

    public PageAddress without(String name) {
        PageAddress changed = new PageAddress(path, parameters);
        changed.parameters.remove(name);
        return changed;
    }

    /** Read as the API reads its own. */
    Query query() {
        return new Query(parameters);
    }

    Pager pager(@Nullable String next) {
        return new Pager(
                has("cursor") ? without("cursor").toString() : null,
                next == null ? null : with("cursor", next).toString());
    }

    @Override
    public String toString() {
        String query = new TreeMap<>(parameters)
                .entrySet().stream()
                        .flatMap(entry -> entry.getValue().stream()
                                .map(value -> Formats.inUrl(entry.getKey()) + "=" + Formats.inUrl(value)))
                        .collect(Collectors.joining("&"));
        return query.isEmpty() ? path : path + "?" + query;
    }

    /** Each link is null where it would lead nowhere new. */
    public record Pager(@Nullable String first, @Nullable String next) {}
}
