package dev.troupe.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class ExamplesTest {
    @Test
    void boxOffice(@TempDir Path directory) {
        // 334 tickets at 10.00, and 333 each at 12.50 and 15.00.
        assertThat(outputOf(() -> BoxOffice.main(new String[] {directory.toString()})))
                .containsSubsequence(
                        "| Faust|4995.00|", "| Medea|4162.50|", "|Hamlet|3340.00|", "Hamlet took only 3340.00");
    }

    @Test
    void distributionLab() {
        String output = outputOf(() -> DistributionLab.main(new String[] {"2000"}));
        assertThat(output)
                .containsSubsequence(
                        ", bucket shuffle,",
                        "ALTER TABLE orders DISTRIBUTE BY HASH(o_orderkey)",
                        "Inner join on o_orderkey = l_orderkey, colocate,",
                        "HASH(o_clerk)   |rejected",
                        "HASH(o_orderkey)|keep",
                        "HASH(o_custkey) |alternative");
        List<Long> moved = Pattern.compile("(\\d+) bytes moved")
                .matcher(output)
                .results()
                .map(match -> Long.valueOf(match.group(1)))
                .toList();
        assertThat(moved.getLast()).isLessThan(moved.getFirst() / 10);
    }

    @Test
    void clusteredTheatre(@TempDir Path directory) {
        // Seats 0 to 9,999 go to the three plays in turn.
        assertThat(outputOf(() -> ClusteredTheatre.main(new String[] {directory.toString()})))
                .containsSubsequence(
                        "Wrote 10000 tickets on 2 workers",
                        "Hamlet has sold 3334",
                        "Faust is 9998",
                        "Hamlet is 9999",
                        "Medea is 9997");
    }

    private static String outputOf(Runnable program) {
        PrintStream original = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, StandardCharsets.UTF_8));
        try {
            program.run();
        } finally {
            System.setOut(original);
        }
        return output.toString(StandardCharsets.UTF_8);
    }
}
