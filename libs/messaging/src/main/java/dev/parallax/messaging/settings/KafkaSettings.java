package dev.parallax.messaging.settings;

import io.smallrye.common.annotation.Identifier;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.eclipse.microprofile.config.Config;

/** How the channels reach Kafka, TLS and SASL included, for the admin client to do the same. */
@Singleton
public class KafkaSettings {
    private static final String CONNECTOR = "mp.messaging.connector.smallrye-kafka.";

    private final Properties settings = new Properties();

    KafkaSettings(@Identifier("default-kafka-broker") Map<String, Object> kafka, Config config) {
        settings.putAll(kafka);
        for (String name : AdminClientConfig.configNames()) {
            config.getOptionalValue(CONNECTOR + name, String.class).ifPresent(value -> settings.put(name, value));
        }
        settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, "5000");
        settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, "10000");
    }

    public String bootstrapServers() {
        return String.valueOf(settings.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG));
    }

    /** A copy, for a client of one's own. */
    public Properties connection() {
        Properties copy = new Properties();
        copy.putAll(settings);
        return copy;
    }

    public Admin admin() {
        return Admin.create(settings);
    }
}
