package dev.parallax.core.config;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationErrorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            target: [a.example]                                     | unknown key 'target'; did you mean 'targets'?
            [a.example]                                             | expected 'key: value' pairs
            defaults: {interval: 1s, interval: 2s}                  | the key 'interval' is already given on line 1
            defaults: {interval: 30}                                | defaults.interval: '30' is not a duration
            defaults: {interval: 999ms}                             | the least is 1s
            defaults: {timeout: 0s}                                 | the least is 1ms
            defaults: {timeout: -1s}                                | is not a duration
            defaults: {timeout: 999999999999999d}                   | is too long
            defaults: {timeout: [1s]}                               | expected a single value, not a list
            vantages: {name: a, kind: vcp}                          | did you mean 'vpc'?
            vantages: {name: a}                                     | vantages.kind: is missing; give public, vpc or cluster
            vantages: {kind: vpc}                                   | vantages.name: is missing
            vantages: {name: 'a,b', kind: vpc}                      | is not a vantage's name
            vantages: {name: public, kind: vpc}                     | always means the kind public
            vantages: [{name: vpc}, {name: vpc}]                    | 'vpc' is already used on line 1
            vantages: {name: vpc, resolvers: 192.168.1.333}         | vantages.resolvers: '192.168.1.333' is not an IP address
            vantages: {name: vpc, resolv_conf: x}                   | did you mean 'resolv-conf'?
            vantages: {name: vpc, stubs: [musel]}                   | did you mean 'musl'?
            vantages: {name: vpc, max-queries-per-second: 0}        | is not a whole number from 1
            vantages: {name: vpc, kubernetes: {discover: maybe}}    | accepted: true, false
            vantages: {name: vpc, labels: [env=prod]}               | as in {team: payments}
            targets: 192.0.2.1                                      | is an IP address, not a name
            targets: ['']                                           | is empty
            targets: {type: MX}                                     | targets.name: is missing
            targets: {name: a.example, type: AAA, expect: '::1'}    | did you mean 'AAAA'?
            targets: {name: a.example, from: 'env='}                | write it like env=prod
            targets: {name: a.example, labels: {team: }}            | is missing
            targets: {name: a.example, expect: 10.0.0.0/33}         | cannot match an answer of type A
            targets: {name: a.example, expect: 192.168.1.333}       | cannot match an answer of type A
            targets: {name: a.example, expect: '2001:db8::1'}       | give an IPv4 address
            targets: {name: a.example, expect: '*.cdn.example'}     | a whole name
            targets: {name: a.example, type: NS, expect: 192.0.2.1} | cannot match an answer of type NS
            targets: {name: a.example, type: SRV, expect: 1 h.test} | cannot match an answer of type SRV
            targets: {name: a.example, endpoint: a.example}         | scheme must be https or http or tcp
            targets: {name: a.example, endpoint: 'tcp://a.example'} | a tcp endpoint has a port
            targets: {name: a.example, endpoint: 'http://a:70000'}  | no valid host and port
            targets: [a.example, {name: a.example, interval: 5s}]   | already listed on line 1 with other settings
            targets: [a.example, a.example.]                        | only one of the two ends in a dot
            targets: '${HOST:-a.example}'                           | write a variable as ${NAME}
            targets: ${HOST}                                        | variable HOST is not set
            targets: [${HOST}]                                      | put a value with ${VARIABLE} in quotes
            targets: *.example.com                                  | starts with *
            targets: !include more.yaml                             | tags are not supported
            targets: &a [*a]                                        | no complete &anchor
            targets: {<<: text, name: a.example}                    | takes a mapping
            zones: {name: example.org, nameservers: []}             | zones.nameservers: is missing
            zones: {name: example.org, nameservers: 192.0.2.1}      | is not the name of a zone or server
            providers: [{type: aws}, {type: aws}]                   | 'aws' is already used
            providers: {type: aws, region: us-east-1}               | did you mean 'regions'?
            providers: {type: aws, regions: us-east-1a}             | is not an AWS region
            providers: {type: aws, role-arn: admin}                 | is not a role's ARN
            providers: {type: cloud-dns}                            | providers.project: is missing
            dns: {trust-anchors: . DS 1 13 2 0A1B}                  | has 64 hex digits, and this one has 4
            dns: {trust-anchors: com. DS 1 13 2 0A1B}               | is not a DS record of the root
            dns: {redirects: {ns.example: 127.0.0.1}}               | 'ns.example' is not an IP address
            receivers: {name: a, type: pager, routing-key: k}       | did you mean 'pagerduty'?
            receivers: {name: a, type: pagerduty}                   | receivers.routing-key: is missing
            receivers: {name: a, type: alertmanager, url: []}       | receivers.url: is missing
            receivers: {name: a, type: slack, token: t}             | receivers.channel: is missing
            receivers: {name: a, type: slack, token: t t, channel: c} | receivers.token: has a space
            alerts: {remind-every: 5ms}                             | the least is 1s
            alerts: {heartbeat-url: example.com}                    | alerts.heartbeat-url: the URL's scheme
            receivers: {name: a, type: slack}                       | receivers.url: is missing
            routes: {receivers: ops}                                | 'ops' is not a listed receiver
            routes: {match: {cause: x}}                             | routes.receivers: is missing
            """)
    void givesOneErrorForOneMistake(String text, String expected) {
        assertThat(Sample.of(text).errors())
                .startsWith("p.yaml:1: ")
                .contains(expected)
                .hasLineCount(1);
    }

    @Test
    void listsAllErrorsInTheOrderOfTheFile() {
        assertThat(Sample.of("""
                receivers:
                  - {name: ops, type: slack, url: "http://a.example"}
                  - {name: ops, type: slack, url: "http://b.example"}
                routes: {receivers: opps}
                targets:
                  - name: a.example
                    expect:
                      - 10.0.0.1
                      - 10.0.0.256
                defaults: {timeout: soon}
                """).errors().lines())
                .satisfiesExactly(
                        error -> assertThat(error)
                                .startsWith("p.yaml:3: receivers.name: 'ops' is already used on line 2"),
                        error -> assertThat(error)
                                .startsWith("p.yaml:4: routes.receivers:")
                                .contains("did you mean 'ops'?"),
                        error -> assertThat(error).startsWith("p.yaml:9: targets.expect:"),
                        error -> assertThat(error).startsWith("p.yaml:10: defaults.timeout:"));
    }

    @Test
    void stopsAfterThirtyErrors() {
        assertThat(Sample.of("targets:\n" + "- a..b\n".repeat(1000)).errors())
                .hasLineCount(31)
                .endsWith("has more errors than these 30");
    }

    @Test
    void pointsAtTheLineOfASyntaxError() {
        assertThat(Sample.of("```yaml\ntargets: []\n```").errors())
                .startsWith("p.yaml:1:")
                .contains("code fence");
        assertThat(Sample.of("dns:\n  a: b\n   \u00a0c: d").errors())
                .startsWith("p.yaml:3:")
                .contains("no-break space");
        assertThat(Sample.of("receivers:\n  - name:\u00a0ops\n    type: slack").errors())
                .startsWith("p.yaml:2:")
                .contains("no-break space");
        assertThat(Sample.of("targets:\n\t- a.example").errors())
                .startsWith("p.yaml:2:")
                .contains("a tab");
        assertThat(Sample.of("targets:\n  - \"a.example\n  - b.example\n").errors())
                .startsWith("p.yaml:2:")
                .contains("never closed");
        assertThat(Sample.of("targets: []\n---\nzones: []").errors()).startsWith("p.yaml:3: a second YAML document");
        assertThat(Sample.of("targets:\n  - a\u001b").errors())
                .startsWith("p.yaml:2:")
                .contains("U+001B");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "url: \"https://h.example/hunter2",
                "url: \"https://h.example/\\Uhunter2x\"",
                "url: \"https://h.example/\" hunter2",
                "url: https://h.example/hunter2 x",
                "url: ftp://h.example/hunter2",
                "url: https://me:hunter2@h.example/",
                "url:https://h.example/hunter2",
                "url: [https://h.example/hunter2]",
                "url: ${hunter2!}",
                "url: ${LEAK}",
                "https://h.example/hunter2: x",
                "secret: whsec_hunter2!",
                "secret: *hunter2",
                "secret: !hunter2 x",
                "secret: !hunter2!x y",
                "secret: @hunter2",
                "secret: {hunter2}",
                "secret hunter2",
                "secret hunter2: x",
                "  https://h.example/hunter2",
                "secret: a\nroutes: {receivers: 'https://h.example/hunter2'}",
                "secret: a\ntargets: ['${LEAK}']",
                "secret: a\ndefaults: {timeout: '${LEAK}'}"
            })
    void neverRepeatsASecret(String line) {
        assertThat(Sample.of("receivers:\n  - name: a\n    type: webhook\n    " + line)
                        .with("LEAK", " hunter2..x")
                        .errors())
                .doesNotContain("hunter2");
    }

    @Test
    void refusesAnAliasBomb() {
        String bomb = "x-0: &a0 [x]\n"
                + IntStream.range(1, 30)
                        .mapToObj(i -> "x-%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ", ").repeat(9)))
                        .collect(joining());

        assertThat(Sample.of(bomb).errors()).contains("limit of 3,000,000 values");
    }

    @Test
    void refusesDeepNestingAndEndlessWords() {
        assertThat(Sample.of("targets: " + "[".repeat(100_000)).errors()).contains("limit of 20 levels");
        assertThat(Sample.of("targets:\n- " + "a".repeat(10_000_000)).errors())
                .startsWith("p.yaml:2:")
                .contains("limit of 64 KiB");
    }

    @Test
    void takesLongRunsOfCommentsAndWideCharacters() {
        String comments = "# \ud83d\ude00\ud83d\ude00\n".repeat(50_000);

        assertThat(Sample.of(comments + "targets: a.example").read().targets()).hasSize(1);
    }
}
