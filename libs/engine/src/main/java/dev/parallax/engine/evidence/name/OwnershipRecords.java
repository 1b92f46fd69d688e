package dev.parallax.engine.evidence.name;

import dev.parallax.core.dns.Name;
import dev.parallax.core.dns.Outcome;
import dev.parallax.core.dns.Question;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.Suffixes;
import dev.parallax.core.fact.Observation;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The TXT records by which one external-dns marks a name as its own, in the zone that answers at one vantage. */
public record OwnershipRecords(ControllerEvidence controller, NameEvidence name, VantageEvidence vantage) {
    private static final String TYPE = "%{record_type}";
    private static final Pattern OWNER = Pattern.compile("heritage=external-dns,.*external-dns/owner=([^,\"]*)");
    private static final Pattern HOST = Pattern.compile("([a-z0-9_*-]{1,63}\\.)+[a-z0-9-]{1,63}");

    /** One record, and whose it is. */
    public record Mark(Name at, String owner) {}

    /** One for each controller that manages the name and may have a TXT registry. */
    public static List<OwnershipRecords> of(NameEvidence name, VantageEvidence vantage, DesiredRecords desired) {
        return desired.managers(name).stream()
                .filter(one -> one.isExternalDns()
                        && one.controller().value("registry").orElse("txt").equals("txt"))
                .map(one -> new OwnershipRecords(one, name, vantage))
                .toList();
    }

    /** Whether the absence of a mark means something: it is known where the marks are, and that they can be read. */
    public boolean knowsFormat() {
        return controller.controller().isOff("txt-encrypt-enabled")
                && Stream.of("registry", "txt-prefix", "txt-suffix").allMatch(controller.controller()::knows);
    }

    public boolean knowsOwnId() {
        return controller.controller().knows("txt-owner-id");
    }

    /** Whether marks are seen, and all are known to be other owners'. */
    public boolean isAnothers() {
        List<Mark> marks = marksSeen();
        return knowsOwnId()
                && !marks.isEmpty()
                && marks.stream().noneMatch(mark -> mark.owner().equals(ownId()));
    }

    public String ownId() {
        return controller.controller().value("txt-owner-id").orElse("default");
    }

    /** In the current format for each type that the record may have, then in the legacy one. */
    public List<Question> questions() {
        return Stream.of("cname", "a", "aaaa", "")
                .map(this::markName)
                .distinct()
                .filter(text -> HOST.matcher(text).matches() && text.length() <= Name.LONGEST)
                .map(Name::of)
                // At a domain's apex, the marker would make it a name in somebody else's domain.
                .filter(mark -> mark.isWithin(Suffixes.registeredDomain(name.name())))
                .map(mark -> new Question(mark, RecordType.TXT))
                .toList();
    }

    /** Those that hand a record over, whichever format the controller reads. An alias counts as a CNAME until 0.22. */
    public List<Question> questionsFor(Outcome record) {
        boolean alias = !record.chain().isEmpty()
                || name.holdings(name.name()).stream()
                        .anyMatch(holding -> !holding.aliasTargets().isEmpty());
        List<String> types = !record.chain().isEmpty()
                ? List.of("cname")
                : alias ? List.of("cname", "a") : List.of(name.type().name().toLowerCase(Locale.ROOT));
        return questions().stream()
                .filter(mark ->
                        types.stream().map(this::markName).anyMatch(mark.name().text()::equals))
                .toList();
    }

    private String markName(String type) {
        String prefix = controller.controller().value("txt-prefix").orElse("");
        String suffix = controller.controller().value("txt-suffix").orElse("");
        String first = name.name().labels().get(0);
        String label = first.equals("*")
                ? controller.controller().value("txt-wildcard-replacement").orElse(first)
                : first;
        String marker = type.isEmpty() || (prefix + suffix).contains(TYPE) ? "" : type + "-";
        return ((prefix + marker + label + suffix).replace(TYPE, type) + "."
                        + name.name().parent())
                .toLowerCase(Locale.ROOT);
    }

    /** Whether each of the names has just been answered or denied. */
    public boolean areRead() {
        return questions().stream()
                .allMatch(question -> name.evidence()
                        .trusted(name.question(), Observation.class, Observation.key(vantage.name(), question))
                        .map(seen -> seen.fact().outcome())
                        .filter(reply -> reply instanceof Outcome.Answer || reply instanceof Outcome.Denial)
                        .isPresent());
    }

    /** By the latest replies. A TXT record behind a CNAME is another name's. */
    public List<Mark> marksSeen() {
        return questions().stream()
                .flatMap(question ->
                        name
                                .evidence()
                                .facts()
                                .get(Observation.class, Observation.key(vantage.name(), question))
                                .stream()
                                .map(seen -> seen.fact().outcome())
                                .filter(reply -> reply.chain().isEmpty())
                                .flatMap(reply -> reply.values().stream())
                                .map(OWNER::matcher)
                                .filter(Matcher::find)
                                .map(owner -> new Mark(question.name(), owner.group(1))))
                .toList();
    }
}
