package dev.parallax.e2e.benchmark;

import static dev.parallax.e2e.benchmark.Tool.BLACKBOX_EXPORTER;
import static dev.parallax.e2e.benchmark.Tool.DNSPERF;
import static dev.parallax.e2e.benchmark.Tool.LDNS_SIGNZONE;
import static dev.parallax.e2e.benchmark.Tool.NSD;
import static dev.parallax.e2e.benchmark.Tool.UNBOUND;
import static dev.parallax.e2e.benchmark.Tool.WRK;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What to measure, from the {@code measure.*} properties. A size or a time that is not given is each part's own.
 *
 * @param runs of each timing
 */
record Options(
        Set<Part> parts,
        OptionalInt names,
        OptionalInt seconds,
        OptionalInt rotatingSeconds,
        OptionalInt warmUpSeconds,
        int clusters,
        int runs) {
    static final int FEWEST_NAMES = 1_000;

    private static final int DAY = 86_400;

    enum Part {
        IDLE(NSD, UNBOUND),
        COST(NSD, UNBOUND, WRK, BLACKBOX_EXPORTER),
        CHAINS(NSD, UNBOUND, WRK, BLACKBOX_EXPORTER),
        MILLION(NSD),
        MILLION_FAULTS(NSD),
        MILLION_RESTART(NSD),
        REAL(NSD, UNBOUND, LDNS_SIGNZONE),
        SWEEP(NSD, UNBOUND, LDNS_SIGNZONE),
        FLIPS(NSD, UNBOUND),
        CHECK(NSD),
        GROWTH(NSD, DNSPERF, WRK, BLACKBOX_EXPORTER),
        STEADY(NSD, DNSPERF, WRK, BLACKBOX_EXPORTER),
        ROTATING(NSD),
        FAULTS(NSD),
        DELEGATION(NSD),
        HISTORY,
        NODES,
        REMOTE,
        TIMINGS;

        /** One of each package that it needs. */
        final ImmutableList<Tool> tools;

        Part(Tool... tools) {
            this.tools = ImmutableList.copyOf(tools);
        }

        String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static Options fromProperties() {
        Set<Part> parts = EnumSet.noneOf(Part.class);
        Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .split(property("parts"))
                .forEach(word -> parts.add(part(word)));
        return new Options(
                parts.isEmpty() ? EnumSet.allOf(Part.class) : parts,
                number("names", FEWEST_NAMES, 2_000_000),
                number("seconds", 10, DAY),
                number("rotating-seconds", 10, DAY),
                number("warm-up-seconds", 0, DAY),
                number("clusters", 1, 100).orElse(20),
                number("runs", 1, 1_000).orElse(3));
    }

    int names(int usual) {
        return names.orElse(usual);
    }

    Duration length(int usualSeconds) {
        return Duration.ofSeconds(seconds.orElse(usualSeconds));
    }

    Duration rotating(int usualSeconds) {
        return Duration.ofSeconds(rotatingSeconds.orElse(usualSeconds));
    }

    Duration warmUp(int usualSeconds) {
        return Duration.ofSeconds(warmUpSeconds.orElse(usualSeconds));
    }

    boolean has(Part... any) {
        return Arrays.stream(any).anyMatch(parts::contains);
    }

    private static Part part(String word) {
        return Arrays.stream(Part.values())
                .filter(part -> part.word().equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("measure.parts: there is no part '" + word
                        + "'; accepted: "
                        + String.join(
                                ", ",
                                Arrays.stream(Part.values()).map(Part::word).toList())));
    }

    private static OptionalInt number(String name, int least, int most) {
        String text = property(name);
        if (text.isEmpty()) {
            return OptionalInt.empty();
        }
        Integer number = Ints.tryParse(text);
        if (number == null || number < least || number > most) {
            throw new IllegalArgumentException(
                    "measure." + name + ": '" + text + "' is not a whole number from " + least + " to " + most);
        }
        return OptionalInt.of(number);
    }

    private static String property(String name) {
        return Strings.nullToEmpty(System.getProperty("measure." + name));
    }
}
