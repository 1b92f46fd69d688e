package dev.parallax.collectors.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.parallax.core.json.Json;
import org.junit.jupiter.api.Test;

class ControllerFlagsTest {
    private static String flags(String container) {
        return ControllerFlags.of(Json.read(container.replace('\'', '"'), JsonNode.class), "dns")
                .toString();
    }

    @Test
    void readsEachFormAndKeepsNoCredential() {
        assertThat(flags("""
                {'command': ['external-dns', '--source=service'],
                 'args': ['--source', 'ingress', '--dry-run', '--no-aws-zone-match-parent', '--pdns-api-key', 'hunter2',
                          '--txt-encrypt-aes-key=hunter2', '--annotation-filter=team=web']}"""))
                .isEqualTo(
                        "{annotation-filter=[team=web], aws-zone-match-parent=[false], dry-run=[true], source=[service, ingress]}");
    }

    @Test
    void anArgumentWinsOverAVariable() {
        assertThat(flags("""
                {'args': ['--policy=sync'],
                 'env': [{'name': 'EXTERNAL_DNS_POLICY', 'value': 'create-only'}, {'name': 'EXTERNAL_DNS_DRY_RUN', 'value': '1'},
                         {'name': 'EXTERNAL_DNS_DOMAIN_FILTER', 'value': 'a.example\\nb.example'},
                         {'name': 'EXTERNAL_DNS_PDNS_API_KEY', 'value': 'hunter2'}]}""")).isEqualTo("{domain-filter=[a.example, b.example], dry-run=[true], policy=[sync]}");
    }

    @Test
    void expandsWhatIsKnownAndMarksTheRest() {
        assertThat(flags("""
                {'args': ['--txt-prefix=$(STAGE)-', '--namespace=$(HERE)', '--domain-filter=$(ZONE)'],
                 'env': [{'name': 'STAGE', 'value': 'prod'},
                         {'name': 'HERE', 'valueFrom': {'fieldRef': {'fieldPath': 'metadata.namespace'}}},
                         {'name': 'EXTERNAL_DNS_TXT_OWNER_ID', 'valueFrom': {'secretKeyRef': {'name': 'dns'}}}]}"""))
                .isEqualTo(
                        "{domain-filter=[$(ZONE)], namespace=[dns], txt-owner-id=[$(EXTERNAL_DNS_TXT_OWNER_ID)], txt-prefix=[prod-]}");
    }

    @Test
    void looksIntoAShellScript() {
        assertThat(flags("""
                {'command': ['/bin/sh', '-ec'], 'args': ['exec external-dns --source=crd --txt-owner-id=\\'${STAGE}\\''],
                 'env': [{'name': 'STAGE', 'value': 'prod'}]}""")).isEqualTo("{source=[crd], txt-owner-id=[prod]}");
    }
}
