package dev.parallax.collectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import dev.parallax.core.fact.Controller.Access;
import dev.parallax.core.fact.Controller.Binding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the API server what a service account may do, and looks for the binding that was meant for it. */
final class AccessReviews {
    private static final int MOST_BINDINGS = 10;

    record Subject(String namespace, String account, List<RequiredRights.Need> needs) {}

    /** With a failure, some of it is not known. */
    record Review(
            List<Access> denied,
            List<Binding> strayBindings,
            @Nullable String failure) {
        static Review failed(String failure) {
            return new Review(List.of(), List.of(), failure);
        }
    }

    private final KubernetesApi api;

    AccessReviews(KubernetesApi api) {
        this.api = api;
    }

    Review review(Subject subject) {
        Map<Access, CompletableFuture<Boolean>> answers = new HashMap<>();
        subject.needs.forEach(need ->
                need.anyOf().forEach(access -> answers.computeIfAbsent(access, unused -> allows(subject, access))));
        List<Access> denied = List.of();
        try {
            denied = subject.needs.stream()
                    .filter(need -> need.anyOf().stream()
                            .noneMatch(access -> KubernetesApi.result(Objects.requireNonNull(answers.get(access)))))
                    .map(need -> need.anyOf().get(0))
                    .toList();
            return new Review(denied, denied.isEmpty() ? List.of() : strayBindings(subject, denied), null);
        } catch (RuntimeException e) {
            return new Review(denied, List.of(), ApiFailure.of(e).reason());
        }
    }

    private CompletableFuture<Boolean> allows(Subject subject, Access access) {
        ObjectNode review = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "authorization.k8s.io/v1")
                .put("kind", "SubjectAccessReview");
        ObjectNode spec = review.putObject("spec")
                .put("user", "system:serviceaccount:" + subject.namespace + ":" + subject.account);
        // The API server does not infer these from the user.
        spec.putArray("groups")
                .add("system:serviceaccounts")
                .add("system:serviceaccounts:" + subject.namespace)
                .add("system:authenticated");
        spec.putObject("resourceAttributes")
                .put("verb", access.verb())
                .put("group", access.group())
                .put("resource", access.resource())
                .put("namespace", Strings.nullToEmpty(access.namespace()));
        return api.create(Resource.ACCESS_REVIEWS, review.toString())
                .thenApply(reply -> reply.at("/status/allowed").asBoolean());
    }

    private List<Binding> strayBindings(Subject subject, List<Access> denied) {
        List<ObjectSelection> places =
                new ArrayList<>(List.of(ObjectSelection.all(Resource.rbac("clusterrolebindings"))));
        Stream.concat(
                        Stream.of(subject.namespace),
                        denied.stream().map(Access::namespace).filter(Objects::nonNull))
                .distinct()
                .forEach(namespace -> places.add(new ObjectSelection(Resource.rbac("rolebindings"), namespace, "")));
        List<JsonNode> stray = new ArrayList<>();
        for (ObjectSelection place : places) {
            api.list(place, KubernetesApi.TIMEOUT, binding -> {
                if (stray.size() < MOST_BINDINGS && namesake(binding, subject).isPresent()) {
                    stray.add(binding);
                }
            });
        }
        return stray.stream()
                .map(binding -> describe(binding, namesake(binding, subject).orElseThrow(), denied))
                .sorted(Comparator.comparing(binding -> !binding.grantsDenied()))
                .toList();
    }

    /** The index of an account of the same name, in a binding that does not hold the account itself. */
    private static OptionalInt namesake(JsonNode binding, Subject subject) {
        JsonNode subjects = binding.path("subjects");
        int[] named = IntStream.range(0, subjects.size())
                .filter(index -> subjects.path(index).path("kind").asText().equals("ServiceAccount")
                        && subjects.path(index).path("name").asText().equals(subject.account))
                .toArray();
        return Arrays.stream(named)
                        .anyMatch(index -> subjectNamespace(binding, index).equals(subject.namespace))
                ? OptionalInt.empty()
                : Arrays.stream(named).findFirst();
    }

    private static String subjectNamespace(JsonNode binding, int index) {
        return ObjectFields.text(binding.path("subjects").path(index).path("namespace"))
                .orElse(ObjectFields.namespace(binding));
    }

    private Binding describe(JsonNode binding, int index, List<Access> denied) {
        String namespace = Strings.emptyToNull(ObjectFields.namespace(binding));
        String role = binding.at("/roleRef/name").asText();
        List<JsonNode> rules = binding.at("/roleRef/kind").asText().equals("Role")
                ? rules("roles", namespace, role)
                : rules("clusterroles", null, role);
        boolean grants = denied.stream()
                .filter(access -> namespace == null || namespace.equals(access.namespace()))
                .anyMatch(access -> rules.stream().anyMatch(rule -> grants(rule, access)));
        return new Binding(
                ObjectFields.name(binding), namespace, role, index, subjectNamespace(binding, index), grants);
    }

    private List<JsonNode> rules(String plural, @Nullable String namespace, String role) {
        Resource roles = Resource.rbac(plural);
        try {
            return ObjectFields.items(KubernetesApi.result(api.get(roles.path(namespace, role), "get " + roles.title()))
                            .path("rules"))
                    .toList();
        } catch (ApiFailure e) {
            if (e.status() == ApiFailure.NOT_FOUND) {
                return List.of();
            }
            throw e;
        }
    }

    private static boolean grants(JsonNode rule, Access access) {
        return rule.path("resourceNames").isEmpty()
                && covers(rule.path("verbs"), access.verb())
                && covers(rule.path("apiGroups"), access.group())
                && covers(rule.path("resources"), access.resource());
    }

    private static boolean covers(JsonNode listed, String wanted) {
        return ObjectFields.texts(listed).stream().anyMatch(word -> word.equals("*") || word.equals(wanted));
    }
}
