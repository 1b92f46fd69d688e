package dev.parallax.core.event;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Question;
import dev.parallax.core.watch.Target;
import java.util.List;

/** One thing for a vantage's probe to look at now. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "task", defaultImpl = Task.Unknown.class)
@JsonSubTypes({
    @JsonSubTypes.Type(value = Task.LookUp.class, name = "look-up"),
    @JsonSubTypes.Type(value = Task.LookClosely.class, name = "look-closely"),
    @JsonSubTypes.Type(value = Task.ReadCluster.class, name = "read-cluster"),
    @JsonSubTypes.Type(value = Task.ListClaims.class, name = "list-claims"),
    @JsonSubTypes.Type(value = Task.ReadService.class, name = "read-service"),
    @JsonSubTypes.Type(value = Task.Sample.class, name = "sample"),
    @JsonSubTypes.Type(value = Task.ReplaySearch.class, name = "replay-search"),
    @JsonSubTypes.Type(value = Task.VisitEndpoint.class, name = "visit-endpoint"),
    @JsonSubTypes.Type(value = Task.TraceName.class, name = "trace"),
    @JsonSubTypes.Type(value = Task.AskServers.class, name = "ask-servers"),
    @JsonSubTypes.Type(value = Task.ReadProvider.class, name = "read-provider")
})
public sealed interface Task {
    String vantage();

    /** Gives an {@link Observation}. */
    record LookUp(String vantage, Target target) implements Task {}

    /** Gives an {@link Observation}, a {@link CloseLook} and the vantage's {@link Pulse}. */
    record LookClosely(String vantage, Target target) implements Task {}

    /** Gives the {@link ClusterState}, with access reviews and logs read anew. */
    record ReadCluster(String vantage) implements Task {}

    /** Gives one bucket of {@link Claims}. */
    record ListClaims(String vantage, int bucket) implements Task {}

    /** Gives a {@link ServiceLookup}. */
    record ReadService(String vantage, String namespace, String name) implements Task {}

    /** Gives {@link Samples}, of the name that the question was asked as. */
    record Sample(String vantage, Question question, Name askedAs) implements Task {}

    /** Gives a {@link SearchReplay}. */
    record ReplaySearch(String vantage, Target target, Name meant) implements Task {}

    /** Gives an {@link EndpointVisit}. */
    record VisitEndpoint(String vantage, Target target) implements Task {}

    /** Gives a {@link Trace}, and a {@link Delegation} for each cut on its way. */
    record TraceName(String vantage, Question question) implements Task {}

    /** Gives a {@link DirectAnswer}. */
    record AskServers(String vantage, Question question, List<Name> servers) implements Task {}

    /** Gives a {@link Listing}. */
    record ReadProvider(String vantage, String provider, Name name) implements Task {}

    /** A kind that a newer diagnosis service sent. It is for no vantage. */
    record Unknown() implements Task {
        @Override
        public String vantage() {
            return "";
        }
    }
}
