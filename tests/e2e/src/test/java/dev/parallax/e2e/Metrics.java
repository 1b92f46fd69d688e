package dev.parallax.e2e;

import java.util.List;

/** One scrape of a service. */
public record Metrics(String text) {
    /** Over all series of that name. Throws if there is none, which must not pass for zero. */
    public double sum(String name) {
        return sum(name, "");
    }

    /** Over those with a label that has this text. */
    public double sum(String name, String label) {
        List<String> series = text.lines()
                .filter(line -> (line.startsWith(name + " ") || line.startsWith(name + "{")) && line.contains(label))
                .toList();
        if (series.isEmpty()) {
            throw new IllegalStateException("There is no metric " + name + " " + label);
        }
        return series.stream()
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
