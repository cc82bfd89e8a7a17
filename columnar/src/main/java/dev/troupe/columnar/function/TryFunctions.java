package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;

import java.util.List;

/** Arithmetic that gives NULL where the operator would fail. Errors in the operands are still errors. */
final class TryFunctions {
    private TryFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                attempt("try_add(a, b)", "+", "The sum, or NULL if it overflows."),
                attempt("try_subtract(a, b)", "-", "The difference, or NULL if it overflows."),
                attempt("try_multiply(a, b)", "*", "The product, or NULL if it overflows."),
                attempt("try_divide(a, b)", "/", "The quotient, or NULL if b is zero or it overflows."),
                attempt("try_mod(a, b)", "%", "The remainder, or NULL if b is zero."));
    }

    private static Definition attempt(String usage, String operator, String description) {
        return function(usage, description).attempts(operator);
    }
}
