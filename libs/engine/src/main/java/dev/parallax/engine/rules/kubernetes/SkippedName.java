package dev.parallax.engine.rules.kubernetes;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import dev.parallax.core.fact.Controller;
import dev.parallax.engine.evidence.cluster.ControllerEvidence;
import dev.parallax.engine.evidence.cluster.FilterExclusion;
import dev.parallax.engine.evidence.cluster.WantedName;
import dev.parallax.engine.evidence.name.DesiredRecords;
import dev.parallax.engine.evidence.name.NameEvidence;
import dev.parallax.engine.evidence.name.Symptom;
import dev.parallax.engine.rules.Explanation;
import dev.parallax.engine.text.Patches;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A controller that reads an object, and the setting by which it leaves the object's name out. */
public record SkippedName(ControllerEvidence controller, DesiredRecords.DesiredRecord desired, FilterExclusion why) {
    /** Of several controllers, the one that is meant is more likely the one whose domains cover the name. */
    static Optional<SkippedName> of(DesiredRecords objects, WantedName name) {
        return objects.all().stream()
                .flatMap(desired -> desired.cluster().controllers().stream()
                        .filter(controller -> controller.reads(desired.claim()))
                        .flatMap(controller -> controller
                                .exclusion(desired.claim(), name)
                                .map(why -> new SkippedName(controller, desired, why))
                                .stream()))
                .min(Comparator.comparing(skipped -> skipped.why.byDomain()));
    }

    /** Adds why the zone that is asked lacks the name, if a controller writes it only to that zone's twin. */
    public static Explanation addTo(Explanation found, Symptom symptom) {
        NameEvidence name = symptom.name();
        DesiredRecords desired = symptom.desiredRecords();
        new RecordPlace(name, symptom.vantage())
                .holding()
                .map(holding -> name.in(holding.zone()))
                .filter(asked -> symptom.link().equals(name.name())
                        && desired.managers(asked).isEmpty()
                        && !desired.managers(name).isEmpty())
                .flatMap(asked -> of(desired, asked))
                .ifPresent(skipped -> found.evidence(skipped.desired.describe())
                        .evidence("%s writes it only to the other zone: its %s."
                                .formatted(skipped.controller.title(), skipped.why.reason()))
                        .fix(
                                "A record made by hand will not follow the load balancer. If all of the controller's names belong in this zone too, let it write here; otherwise run a second one. "
                                        + skipped.remedy()));
        return found;
    }

    String remedy() {
        if (why.addFlag() != null) {
            return add(why.addFlag());
        }
        return why.annotate() != null
                ? "Change the object's annotations: " + desired.kubectl("annotate", why.annotate(), "--overwrite")
                : "Widen or remove that setting: " + edit();
    }

    /** An argument would replace a variable's values, and a switch cannot be given twice. */
    private String add(String argument) {
        List<String> parts = Splitter.on('=').limit(2).splitToList(argument.substring(2));
        String flag = parts.get(0);
        Controller settings = controller.controller();
        Controller.FlagSources sources = settings.flagSources();
        if (sources != null && sources.variables().contains(flag)) {
            String variable = "EXTERNAL_DNS_" + CaseFormat.LOWER_HYPHEN.to(CaseFormat.UPPER_UNDERSCORE, flag);
            return (parts.size() == 1
                            ? "Set the variable %s to true: ".formatted(variable)
                            : "Add %s as a further line of the variable %s: ".formatted(parts.get(1), variable))
                    + edit();
        }
        boolean given = settings.flags().containsKey(flag);
        if ((sources != null && !sources.takesArguments())
                || (given && parts.size() == 1)
                || (!given && !settings.knows(flag))) {
            return "Give it %s, where its other settings are: %s".formatted(argument, edit());
        }
        String patch = Patches.append("/spec/template/spec/containers/" + settings.container() + "/args", argument);
        return "Add %s: %s"
                .formatted(argument, controller.kubectl("patch", controller.workload(), "--type=json", "-p", patch));
    }

    private String edit() {
        return controller.kubectl("edit", controller.workload());
    }
}
