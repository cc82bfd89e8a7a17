package dev.troupe.benchmarks;

import dev.troupe.benchmarks.peer.Outcome;
import dev.troupe.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** The times of one run side by side. */
record Report(List<String> queries, Map<Contender, Outcome> outcomes) {
    private static final double NANOS_PER_MILLI = 1e6;

    String times() {
        Outcome spark = outcomes.get(Contender.SPARK);
        List<Contender> compared = spark == null
                ? List.of()
                : outcomes.keySet().stream().filter(Contender::isTroupe).toList();
        List<String> header = new ArrayList<>(List.of("query"));
        outcomes.keySet().forEach(contender -> header.add(contender.title()));
        compared.forEach(contender -> header.add(contender.title().replace(Contender.TROUPE.title(), "x Spark")));

        TextTable table = new TextTable(header, column -> column > 0, 0);
        for (String query : queries) {
            table.add(line(query, "%.1f", outcome -> warm(outcome, query), compared));
        }
        table.add(line(
                "total",
                "%.0f",
                outcome -> queries.stream()
                        .mapToDouble(query -> warm(outcome, query))
                        .sum(),
                compared));
        table.add(line(
                "first round",
                "%.0f",
                outcome -> queries.stream()
                        .mapToDouble(query -> outcome.of(query).nanos().getFirst() / NANOS_PER_MILLI)
                        .sum(),
                compared));
        table.add(line(
                "geometric mean",
                "%.1f",
                outcome -> Math.exp(queries.stream()
                        .mapToDouble(query -> Math.log(warm(outcome, query)))
                        .average()
                        .orElseThrow()),
                compared));
        table.add(line("peak memory, MiB", "%.0f", outcome -> (double) (outcome.peakBytes() >> 20), compared));
        return table.toString();
    }

    private List<String> line(String label, String format, ToDoubleFunction<Outcome> millis, List<Contender> compared) {
        ToDoubleFunction<Contender> time =
                contender -> millis.applyAsDouble(Objects.requireNonNull(outcomes.get(contender)));
        List<String> cells = new ArrayList<>(List.of(label));
        outcomes.keySet()
                .forEach(contender -> cells.add(String.format(Locale.ROOT, format, time.applyAsDouble(contender))));
        compared.forEach(contender -> cells.add(String.format(
                Locale.ROOT, "%.1f", time.applyAsDouble(Contender.SPARK) / time.applyAsDouble(contender))));
        return cells;
    }

    /** The median of the rounds after the first, in milliseconds. */
    static double warm(Outcome outcome, String query) {
        List<Long> sorted = outcome.of(query).nanos().stream().skip(1).sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2.0 / NANOS_PER_MILLI;
    }
}
