package dev.troupe.conformance.random;

import java.util.List;
import java.util.stream.Collectors;

/** An expression, which is either text or a number of any type. */
record Term(String sql, boolean isText) {
    static String list(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(Collectors.joining(", "));
    }
}
