package dev.troupe.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TiesTest {
    /** The answers to {@code ORDER BY} the letter, in which the three rows of {@code b} tie and LIMIT cuts through them. */
    private static final List<List<Object>> ASCENDING = rows("a1", "b1", "b2", "b3", "c1");

    private static final List<List<Object>> DESCENDING = rows("a1", "b3", "b2", "b1", "c1");
    private static final Ties TIES = new Ties("SELECT * FROM t ORDER BY letter LIMIT 3\n", rows("a1", "b1", "b2"));

    @Test
    void acceptsAnyChoiceAmongRowsThatTie() {
        assertThat(difference("a1", "b3", "b1")).isEmpty();
    }

    @Test
    void refusesWhatTiesCannotExplain() {
        assertThat(difference("b1", "a1", "b2")).isPresent();
        assertThat(difference("a1", "b1", "b1")).isPresent();
        assertThat(difference("a1", "b1", "b4")).isPresent();
        assertThat(difference("a1", "b1", "c1")).isPresent();
        assertThat(difference("a1", "b1")).isPresent();
    }

    @Test
    void breaksTiesOnlyInTheQuerysOwnOrder() {
        assertThat(TIES.ascending())
                .isEqualToIgnoringWhitespace("SELECT * FROM t ORDER BY letter, 1 ASC NULLS FIRST, 2 ASC NULLS FIRST");
        assertThat(new Ties("SELECT rank() OVER (ORDER BY abs(x)) FROM t", List.of(List.of(1))).descending())
                .endsWith("FROM t\nORDER BY 1 DESC NULLS LAST");
    }

    private static Optional<String> difference(String... answer) {
        return TIES.difference(ASCENDING, DESCENDING, rows(answer), Answers.EXACT);
    }

    private static List<List<Object>> rows(String... rows) {
        return Stream.of(rows)
                .map(row -> List.<Object>of(row.charAt(0), row.charAt(1)))
                .toList();
    }
}
