package dev.parallax.e2e.faults;

import static java.util.stream.Collectors.joining;

import dev.parallax.localfleet.Installation;
import dev.parallax.localfleet.kafka.KafkaServer;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A broker that services reach by name, over TLS, each as its own user. The test uses its plain listener. */
final class SecuredKafka {
    static final String BOOTSTRAP = "kafka.parallax.test";
    static final String ADVERTISED = "broker-1.parallax.test";

    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    final KafkaServer server;

    private final Certificate certificate;
    private final int port = Ports.free();

    SecuredKafka(Path directory, Certificate certificate) throws IOException {
        this.certificate = certificate;
        String users = DocumentedAcls.USERS.stream()
                .map(user -> "user_%s=\"%s\"".formatted(user, password(user)))
                .collect(joining(" "));
        String settings = """
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
                ssl.keystore.location=%s
                ssl.keystore.password=%s
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_ssl.plain.sasl.jaas.config=%s;
                authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                super.users=User:ANONYMOUS
                group.min.session.timeout.ms=1000
                """.formatted(certificate.keyStore(), Certificate.PASSWORD, LOGIN + users);
        server = new KafkaServer(
                directory, Installation.current(), new KafkaServer.Listener("SASL_SSL", ADVERTISED, port, settings));
    }

    /** The variables that the manual gives. */
    Map<String, String> environment(String user) {
        return Map.of(
                "KAFKA_BOOTSTRAP_SERVERS",
                BOOTSTRAP + ":" + port,
                "KAFKA_SECURITY_PROTOCOL",
                "SASL_SSL",
                "KAFKA_SASL_MECHANISM",
                "PLAIN",
                "KAFKA_SASL_JAAS_CONFIG",
                LOGIN + "username=\"%s\" password=\"%s\";".formatted(user, password(user)),
                "KAFKA_SSL_TRUSTSTORE_LOCATION",
                certificate.trustStore().toString(),
                "KAFKA_SSL_TRUSTSTORE_PASSWORD",
                Certificate.PASSWORD);
    }

    static String password(String user) {
        return "password-of-" + user;
    }
}
