package dev.troupe.columnar.evaluate;

import dev.troupe.columnar.expression.Expression;
import java.util.List;

/** Compiles the operands of a node. */
record Compiler(Scope scope, boolean dictionaries) {
    /** An operand that is evaluated for every row. */
    Node always(Expression operand) {
        return dictionaries ? scope.compile(operand) : scope.compile(operand, false);
    }

    /** An operand that only some rows get to. */
    Guarded guarded(Expression operand) {
        return new Guarded(operand, this);
    }

    Guarded[] guarded(List<Expression> operands) {
        return operands.stream().map(this::guarded).toArray(Guarded[]::new);
    }
}
