package dev.parallax.collectors.wire;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A client, and a server that each test scripts. */
@Timeout(90)
abstract class ClientAndServer {
    static final Question WWW = question("www.example.com");
    static final String RIGHT = "192.0.2.1";
    static final String WRONG = "203.0.113.66";

    /** Long enough that nothing is sent twice, however busy the machine is. */
    static final RetryPolicy ONCE = RetryPolicy.once(Duration.ofSeconds(60));

    final DnsClient client = new DnsClient();
    final ScriptedServer server = new ScriptedServer();

    @AfterEach
    void close() throws IOException {
        client.close();
        server.close();
    }

    Outcome ask(RetryPolicy retryPolicy) {
        return ReplyReader.ofResolver(
                WWW,
                client.ask(budget(1000), Queries.recursive(WWW), retryPolicy).join());
    }

    BudgetedServer budget(int queriesPerSecond) {
        return new BudgetedServer(server.address(), queriesPerSecond);
    }

    static Question question(String name) {
        return new Question(Name.of(name), RecordType.A);
    }
}
