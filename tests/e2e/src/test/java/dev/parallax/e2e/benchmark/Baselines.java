package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Table.text;

import dev.parallax.e2e.Http;
import dev.parallax.e2e.Waiting;
import dev.parallax.localfleet.process.ChildProcess;
import dev.parallax.localfleet.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** What other programs ask per CPU-second of their own, as the same server counts it. */
record Baselines(Path directory, Nsd server, Table table) {
    private static final String SECONDS = "8";

    /** Driven by wrk, whose CPU does not count, as Prometheus's would not. */
    double blackboxExporter() throws IOException {
        Path modules = Files.writeString(
                directory.resolve("blackbox.yml"),
                text(
                        "modules: {dns: {prober: dns, timeout: 2s, dns: {query_name: %s, query_type: A, preferred_ip_protocol: ip4}}}",
                        Internet.name(0)));
        String address = Ports.LOOPBACK + ":" + Ports.free();
        String url = text("http://%s/probe?module=dns&target=%s:%d", address, Ports.LOOPBACK, server.port);
        ChildProcess exporter =
                Tool.BLACKBOX_EXPORTER.start(directory, "--config.file=" + modules, "--web.listen-address=" + address);
        try {
            Waiting.patiently("a probe of blackbox_exporter to succeed")
                    .ignoreException(IOException.class)
                    .until(() -> Http.get(url).contains("\nprobe_success 1"));
            var process = new Proc(exporter.handle());
            long queries = server.queries();
            double cpu = process.cpuSeconds();
            Tool.WRK.run("--threads", "1", "--connections", "16", "--duration", SECONDS, url);
            double rate = (server.queries() - queries) / (process.cpuSeconds() - cpu);
            table.row("Probes per CPU-second, blackbox_exporter", text("%,.0f", rate));
            return rate;
        } finally {
            exporter.stop();
        }
    }

    void dnsperf(int names) throws IOException {
        Path questions = Files.write(
                directory.resolve("questions.txt"),
                IntStream.range(0, names).mapToObj(i -> Internet.name(i) + " A").toList());
        long queries = server.queries();
        double before = Proc.endedChildrensCpuSeconds();
        Tool.DNSPERF.run("-s", Ports.LOOPBACK, "-p", "" + server.port, "-d", questions.toString(), "-l", SECONDS);
        double cpu = Proc.endedChildrensCpuSeconds() - before;
        table.row("Queries per CPU-second, dnsperf", text("%,.0f", (server.queries() - queries) / cpu));
    }
}
