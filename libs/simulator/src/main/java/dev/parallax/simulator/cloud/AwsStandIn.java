package dev.parallax.simulator.cloud;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One account's STS, EC2, Resolver and load balancers, in pages of one. It passes Route 53's calls on. */
public final class AwsStandIn extends ApiStandIn {
    public static final String ASSUMED_KEY = "ASSUMEDKEYEXAMPLE";

    private record Rule(String id, String vpc, String json) {}

    private final Map<String, Map<String, Boolean>> vpcs = new ConcurrentHashMap<>();
    private final List<Rule> rules = new CopyOnWriteArrayList<>();
    private final List<String> endpoints = new CopyOnWriteArrayList<>();
    private final List<String> balancers = new CopyOnWriteArrayList<>();
    private final List<String> classicBalancers = new CopyOnWriteArrayList<>();
    private final Supplier<HttpClient> http = Suppliers.memoize(
            () -> HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build());
    private final String route53;
    private volatile UnaryOperator<String> route53Replies = UnaryOperator.identity();

    public AwsStandIn(String route53Endpoint) {
        this.route53 = route53Endpoint;
    }

    public static Response error(int status, String code) {
        return new Response(
                status, "<ErrorResponse><Error><Code>" + code + "</Code><Message>No</Message></Error></ErrorResponse>");
    }

    public static Response ec2Error(int status, String code) {
        return new Response(status, "<Response><Errors><Error><Code>" + code + "</Code></Error></Errors></Response>");
    }

    public static Response resolverError(String type) {
        return new Response(400, "{\"__type\": \"com.amazonaws.route53resolver#" + type + "\"}");
    }

    public void vpc(String id, boolean dnsSupport, boolean dnsHostnames) {
        vpcs.put(id, Map.of("enableDnsSupport", dnsSupport, "enableDnsHostnames", dnsHostnames));
    }

    /** Gives the id of an interface endpoint, which has private DNS on if it has a name. */
    public String interfaceEndpoint(String vpc, String service, String... names) {
        String id = "vpce-" + (endpoints.size() + 1);
        endpoints.add(
                "<vpcEndpointId>%s</vpcEndpointId><vpcId>%s</vpcId><serviceName>%s</serviceName><privateDnsEnabled>%s</privateDnsEnabled><dnsEntrySet>%s</dnsEntrySet>"
                        .formatted(
                                id,
                                vpc,
                                service,
                                names.length > 0,
                                Stream.of(names)
                                        .map(name -> "<item><dnsName>" + name + "</dnsName></item>")
                                        .collect(joining())));
        return id;
    }

    /** Lists every private zone as one that the service has made. */
    public void linkPrivateZonesTo(String principal) {
        String config = "<PrivateZone>true</PrivateZone></Config>";
        route53Replies = xml -> xml.replace(
                config,
                config + "<LinkedService><ServicePrincipal>" + principal + "</ServicePrincipal></LinkedService>");
    }

    /** Gives the id of a rule of type DELEGATE. */
    public String delegationRule(String vpc, String record) {
        String id = "rslvr-rr-" + (rules.size() + 1);
        rules.add(new Rule(
                id,
                vpc,
                "{\"Id\": \"%s\", \"DelegationRecord\": \"%s.\", \"RuleType\": \"DELEGATE\"}".formatted(id, record)));
        return id;
    }

    /** Gives the rule's id. Without a target, it is of type SYSTEM. */
    public String rule(String vpc, String domain, String... targets) {
        String id = "rslvr-rr-" + (rules.size() + 1);
        rules.add(new Rule(id, vpc, """
                {"Id": "%s", "Name": "office", "DomainName": "%s.", "RuleType": "%s", "TargetIps": [%s]}""".formatted(
                        id,
                        domain,
                        targets.length == 0 ? "SYSTEM" : "FORWARD",
                        Stream.of(targets)
                                .map(ip -> "{\"Ip\": \"" + ip + "\", \"Port\": 53}")
                                .collect(joining(",")))));
        return id;
    }

    public void loadBalancer(String dnsName, String type, String state, Instant createdAt) {
        balancers.add(
                balancer(dnsName, createdAt) + "<CanonicalHostedZoneId>ZBALANCEREXAMPLE</CanonicalHostedZoneId><Type>"
                        + type + "</Type><State><Code>" + state + "</Code></State>");
    }

    public void classicLoadBalancer(String dnsName, Instant createdAt) {
        classicBalancers.add(balancer(dnsName, createdAt)
                + "<CanonicalHostedZoneNameID>ZBALANCEREXAMPLE</CanonicalHostedZoneNameID>");
    }

    private static String balancer(String dnsName, Instant createdAt) {
        return "<LoadBalancerName>%s</LoadBalancerName><DNSName>%s</DNSName><CreatedTime>%s</CreatedTime>"
                .formatted(dnsName.replaceFirst("-.*", ""), dnsName, createdAt);
    }

    /** Lists every A record as one for that country alone. */
    public void routeByCountry(String code) {
        route53Replies = xml -> xml.replace(
                "<Type>A</Type>",
                "<Type>A</Type><SetIdentifier>home</SetIdentifier><GeoLocation><CountryCode>" + code
                        + "</CountryCode></GeoLocation>");
    }

    @Override
    protected String action(Request request) {
        return request.uri().getPath().startsWith("/2013-04-01/")
                ? "Route53"
                : request.parameter("Action") + request.header("X-Amz-Target").replace("Route53Resolver.", "");
    }

    @Override
    protected Response answer(String action, Request request) {
        return switch (action) {
            case "Route53" -> passOn(request);
            case "GetCallerIdentity" -> result(action, "<Account>123456789012</Account>");
            case "AssumeRole" -> result(action, """
                    <Credentials><AccessKeyId>%s</AccessKeyId><SecretAccessKey>secret</SecretAccessKey>
                    <SessionToken>token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials>""".formatted(ASSUMED_KEY));
            case "DescribeVpcAttribute" -> attribute(request.parameter("VpcId"), request.parameter("Attribute"));
            case "DescribeVpcEndpoints" -> endpointPage(request);
            case "DescribeLoadBalancers" ->
                request.parameter("Version").equals("2012-06-01")
                        ? balancers(request, "LoadBalancerDescriptions", classicBalancers)
                        : balancers(request, "LoadBalancers", balancers);
            case "ListResolverRules" ->
                resolverPage(
                        request, "ResolverRules", rules.stream().map(Rule::json).toList());
            case "ListResolverRuleAssociations" ->
                resolverPage(
                        request,
                        "ResolverRuleAssociations",
                        rules.stream()
                                .filter(rule -> request.body().contains(rule.vpc))
                                .map(rule -> "{\"ResolverRuleId\": \"%s\", \"VPCId\": \"%s\", \"Status\": \"COMPLETE\"}"
                                        .formatted(rule.id, rule.vpc))
                                .toList());
            default -> error(400, "InvalidAction");
        };
    }

    private Response attribute(String vpc, String name) {
        return Optional.ofNullable(vpcs.get(vpc))
                .map(values -> new Response(
                        200,
                        "<DescribeVpcAttributeResponse><%s><value>%s</value></%s></DescribeVpcAttributeResponse>"
                                .formatted(name, values.get(name), name)))
                .orElse(ec2Error(400, "InvalidVpcID.NotFound"));
    }

    private Response endpointPage(Request request) {
        int at = Integer.parseInt("0" + request.parameter("NextToken"));
        return new Response(
                200,
                "<DescribeVpcEndpointsResponse><vpcEndpointSet>%s</vpcEndpointSet>%s</DescribeVpcEndpointsResponse>"
                        .formatted(
                                endpoints.isEmpty() ? "" : "<item>" + endpoints.get(at) + "</item>",
                                at + 1 < endpoints.size() ? "<nextToken>" + (at + 1) + "</nextToken>" : ""));
    }

    private static Response balancers(Request request, String tag, List<String> all) {
        int at = Integer.parseInt("0" + request.parameter("Marker"));
        return result(
                "DescribeLoadBalancers",
                "<%s>%s</%s>%s"
                        .formatted(
                                tag,
                                all.isEmpty() ? "" : "<member>" + all.get(at) + "</member>",
                                tag,
                                at + 1 < all.size() ? "<NextMarker>" + (at + 1) + "</NextMarker>" : ""));
    }

    private static Response resolverPage(Request request, String key, List<String> all) {
        Matcher token = Pattern.compile("\"NextToken\":\"(\\d+)\"").matcher(request.body());
        int at = token.find() ? Integer.parseInt(token.group(1)) : 0;
        return new Response(
                200,
                "{\"%s\": [%s]%s}"
                        .formatted(
                                key,
                                all.isEmpty() ? "" : all.get(at),
                                at + 1 < all.size() ? ", \"NextToken\": \"" + (at + 1) + "\"" : ""));
    }

    private static Response result(String action, String xml) {
        return new Response(200, "<%1$sResponse><%1$sResult>%2$s</%1$sResult></%1$sResponse>".formatted(action, xml));
    }

    private Response passOn(Request request) {
        HttpResponse<String> reply = http.get()
                .sendAsync(
                        HttpRequest.newBuilder(URI.create(route53 + request.uri()))
                                .version(HttpClient.Version.HTTP_1_1)
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        return new Response(reply.statusCode(), route53Replies.apply(reply.body()));
    }
}
