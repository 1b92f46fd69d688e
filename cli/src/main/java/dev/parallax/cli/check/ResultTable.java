package dev.parallax.cli.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.parallax.core.dns.Question;
import dev.parallax.engine.report.CheckReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names down the side, vantages across the top. */
final class ResultTable {
    private static final int MOST_ROWS = 30;
    private static final int WIDEST_ANSWER = 40;

    private record Cell(String text, TerminalText.Ink ink) {}

    private ResultTable() {}

    static void write(List<CheckReport.Result> results, TerminalText page) {
        List<String> vantages =
                results.stream().map(CheckReport.Result::vantage).distinct().toList();
        List<List<CheckReport.Result>> rows = results.stream()
                .collect(groupingBy(
                        result -> new Question(result.name(), result.type()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparing(ResultTable::isRight))
                .toList();
        List<List<Cell>> cells = new ArrayList<>();
        cells.add(Stream.concat(Stream.of("NAME", "TYPE"), vantages.stream())
                .map(heading -> new Cell(heading, TerminalText.Ink.BOLD))
                .toList());
        rows.stream().limit(MOST_ROWS).forEach(row -> cells.add(cells(row, vantages)));
        int[] widths = IntStream.range(0, cells.get(0).size())
                .map(column -> cells.stream()
                        .mapToInt(row -> row.get(column).text.length())
                        .max()
                        .orElse(0))
                .toArray();
        for (List<Cell> row : cells) {
            page.line(IntStream.range(0, widths.length)
                    .mapToObj(column -> page.in(row.get(column).ink, row.get(column).text)
                            + " ".repeat(widths[column] - row.get(column).text.length()))
                    .collect(joining("  ")));
        }
        if (rows.size() > MOST_ROWS) {
            long failing =
                    rows.stream().skip(MOST_ROWS).filter(row -> !isRight(row)).count();
            page.line(page.in(
                    TerminalText.Ink.FAINT,
                    "and %d more, of which %d fail; --format json lists them all"
                            .formatted(rows.size() - MOST_ROWS, failing)));
        }
    }

    private static boolean isRight(List<CheckReport.Result> row) {
        return row.stream().allMatch(CheckReport.Result::right);
    }

    private static List<Cell> cells(List<CheckReport.Result> row, List<String> vantages) {
        Stream<Cell> answers = vantages.stream()
                .map(vantage -> row.stream()
                        .filter(result -> result.vantage().equals(vantage))
                        .findFirst()
                        .map(ResultTable::cell)
                        .orElse(new Cell("-", TerminalText.Ink.FAINT)));
        return Stream.concat(
                        Stream.of(
                                new Cell(row.get(0).name().text(), TerminalText.Ink.BOLD),
                                new Cell(row.get(0).type().name(), TerminalText.Ink.FAINT)),
                        answers)
                .toList();
    }

    private static Cell cell(CheckReport.Result result) {
        List<String> answers = result.answers();
        String shown = answers.isEmpty()
                ? result.status()
                : Ascii.truncate(answers.get(0), WIDEST_ANSWER, "...")
                        + (answers.size() > 1 ? " +" + (answers.size() - 1) : "");

        return result.right()
                ? new Cell("✓ " + shown, TerminalText.Ink.GREEN)
                : new Cell("✗ " + shown, TerminalText.Ink.RED);
    }
}
