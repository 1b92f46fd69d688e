package dev.parallax.messaging.address;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Pins entries in the cache behind {@link InetAddress#getAllByName}, through which the Kafka client, the JDBC driver
 * and {@code java.net.http} all find their servers. They go on connecting by name, so TLS is still checked against it.
 *
 * <p>No public interface will do. Java 17 has no resolver SPI, {@code networkaddress.cache.ttl=-1} never refreshes, and
 * the stale TTL of Java 21 refreshes on the caller's thread, which a hanging resolver then holds. Both apply to every
 * name, too.
 */
final class JdkAddressCache {
    private final Map<String, Object> entries;
    private final Class<?> entryType;
    private final Method uncachedLookup;

    /** Throws {@link InaccessibleObjectException} where {@code java.lang} is closed. */
    @SuppressWarnings("unchecked")
    JdkAddressCache() throws ReflectiveOperationException {
        openJavaNet();
        Field cache = InetAddress.class.getDeclaredField("cache");
        cache.setAccessible(true);
        entries = (Map<String, Object>) cache.get(null);
        entryType = Class.forName("java.net.InetAddress$Addresses");
        uncachedLookup = Arrays.stream(InetAddress.class.getDeclaredMethods())
                .filter(method -> method.getName().equals("getAddressesFromNameService"))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException("InetAddress.getAddressesFromNameService"));
        uncachedLookup.setAccessible(true);
    }

    /**
     * What {@code Add-Opens: java.base/java.net} would do. Quarkus overwrites that entry of the manifest with its own,
     * for {@code java.lang}, which is enough to open the rest.
     */
    private static void openJavaNet() throws ReflectiveOperationException {
        Method open = Module.class.getDeclaredMethod("implAddOpens", String.class, Module.class);
        open.setAccessible(true);
        open.invoke(InetAddress.class.getModule(), "java.net", JdkAddressCache.class.getModule());
    }

    /** Asks the system's resolver, past the cache, for as long as that takes. Empty if it gives no address. */
    List<InetAddress> lookUp(String host) {
        // Java 17 has a second parameter, an address to put first, which may be null.
        Object[] arguments = Arrays.copyOf(new Object[] {host}, uncachedLookup.getParameterCount());
        try {
            return List.of((InetAddress[]) uncachedLookup.invoke(null, arguments));
        } catch (InvocationTargetException unknownHost) {
            return List.of();
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The entry never expires, since the JDK expires only those that it made. */
    void pin(String host, List<InetAddress> addresses) {
        entries.put(
                host,
                Proxy.newProxyInstance(
                        entryType.getClassLoader(),
                        new Class<?>[] {entryType},
                        (entry, method, arguments) -> method.getDeclaringClass() == Object.class
                                ? method.invoke(addresses, arguments)
                                : addresses.toArray(InetAddress[]::new)));
    }

    void unpin(String host) {
        entries.remove(host);
    }
}
