package dev.parallax.collectors.aws;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.parallax.collectors.provider.Pagination;
import dev.parallax.collectors.provider.ProviderApi;
import dev.parallax.collectors.provider.TaskContext;
import dev.parallax.collectors.provider.UnreadableApiException;
import dev.parallax.core.event.Task;
import dev.parallax.core.fact.Forwarding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The Route 53 Resolver rules that are in force on a VPC. */
final class ResolverRules implements ProviderApi<Task.ReadForwarding> {
    private static final int PER_PAGE = 100;
    private static final int DNS_PORT = 53;

    private final AwsAccount account;
    private final SignedApi api;

    ResolverRules(AwsAccount account, SignedApi api) {
        this.account = account;
        this.api = api;
    }

    @Override
    public Forwarding read(Task.ReadForwarding task, TaskContext context) throws UnreadableApiException {
        List<Forwarding.Rule> rules = new ArrayList<>();
        for (String region : account.regionsFor(task.region())) {
            ObjectNode ofVpc = JsonNodeFactory.instance.objectNode();
            ofVpc.putArray("Filters")
                    .addObject()
                    .put("Name", "VPCId")
                    .putArray("Values")
                    .add(task.network());
            Set<String> ids = list(region, "ResolverRuleAssociations", ofVpc).stream()
                    .filter(link -> link.path("VPCId").asText().equals(task.network())
                            && link.path("Status").asText().equals("COMPLETE"))
                    .map(link -> link.path("ResolverRuleId").asText())
                    .collect(toSet());
            if (!ids.isEmpty()) {
                list(region, "ResolverRules", JsonNodeFactory.instance.objectNode()).stream()
                        .filter(rule -> ids.contains(rule.path("Id").asText())
                                && Set.of("FORWARD", "SYSTEM", "DELEGATE")
                                        .contains(rule.path("RuleType").asText()))
                        .forEach(rule -> rules.add(rule(region, rule)));
            }
        }
        return new Forwarding(task.provider(), task.network(), rules, null);
    }

    private List<JsonNode> list(String region, String what, ObjectNode request) throws UnreadableApiException {
        String permission = "route53resolver:List" + what;
        return Pagination.all(permission, token -> {
            request.put("MaxResults", PER_PAGE);
            JsonNode page =
                    api.resolver(region, "List" + what, token == null ? request : request.put("NextToken", token));
            if (!page.path(what).isArray()) {
                throw AwsErrors.incomplete(permission);
            }
            return new Pagination.Page<>(
                    Lists.newArrayList(page.path(what)), page.path("NextToken").textValue());
        });
    }

    private static Forwarding.Rule rule(String region, JsonNode rule) {
        boolean delegates = rule.path("RuleType").asText().equals("DELEGATE");
        return new Forwarding.Rule(
                rule.path("Id").asText(),
                Strings.emptyToNull(rule.path("Name").textValue()),
                region,
                Route53Text.name(
                        rule.path(delegates && rule.hasNonNull("DelegationRecord") ? "DelegationRecord" : "DomainName")
                                .asText()),
                Streams.stream(rule.path("TargetIps"))
                        .map(ResolverRules::target)
                        .toList(),
                delegates);
    }

    private static String target(JsonNode target) {
        String address = target.path(target.hasNonNull("Ip") ? "Ip" : "Ipv6").asText();
        int port = target.path("Port").asInt(DNS_PORT);
        return port == DNS_PORT ? address : address + " port " + port;
    }
}
