package dev.parallax.diagnosis.api;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** Every route of the service, read from the resources' own annotations. */
@Singleton
class Routes {
    private static final Splitter SEGMENTS = Splitter.on('/').omitEmptyStrings();

    /**
     * One method of one path.
     *
     * @param summary null for a page, which is no part of the API
     */
    record Route(String method, String path, @Nullable String summary) {
        boolean matches(String requested) {
            String pattern = SEGMENTS.splitToStream(path).map(Routes::pattern).collect(joining("/"));
            return String.join("/", SEGMENTS.split(requested)).matches(pattern);
        }
    }

    private final Supplier<List<Route>> routes;

    Routes(BeanManager beans) {
        routes = Suppliers.memoize(() -> beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .map(Bean::getBeanClass)
                .distinct()
                .filter(type -> type.isAnnotationPresent(Path.class))
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .flatMap(Routes::of)
                .sorted(Comparator.comparing(Route::path).thenComparing(Route::method))
                .toList());
    }

    /** In order of path. */
    List<Route> all() {
        return routes.get();
    }

    /** The methods that were declared for a path. HEAD and OPTIONS come without that. */
    SortedSet<String> methodsAt(String path) {
        SortedSet<String> methods = new TreeSet<>();
        all().stream().filter(route -> route.matches(path)).forEach(route -> methods.add(route.method()));
        return methods;
    }

    private static Stream<Route> of(Method method) {
        Path own = method.getAnnotation(Path.class);
        String path =
                method.getDeclaringClass().getAnnotation(Path.class).value() + "/" + (own == null ? "" : own.value());
        Operation operation = method.getAnnotation(Operation.class);
        return Stream.of(method.getAnnotations())
                .flatMap(annotation ->
                        Stream.ofNullable(annotation.annotationType().getAnnotation(HttpMethod.class)))
                .map(verb -> new Route(
                        verb.value(),
                        "/" + String.join("/", SEGMENTS.split(path)),
                        operation == null || operation.hidden() ? null : operation.summary()));
    }

    /** A segment is literal, {@code {name}} or {@code {name: regex}}. */
    private static String pattern(String segment) {
        if (!segment.startsWith("{")) {
            return Pattern.quote(segment);
        }
        int colon = segment.indexOf(':');
        return colon < 0
                ? "[^/]+"
                : "(?:" + segment.substring(colon + 1, segment.length() - 1).strip() + ")";
    }
}
