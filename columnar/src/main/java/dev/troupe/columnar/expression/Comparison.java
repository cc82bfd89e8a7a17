package dev.troupe.columnar.expression;

import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.util.List;

/** Compares two values of one type. NaN equals itself and is above every other number. */
public record Comparison(Operator operator, Expression left, Expression right) implements Expression {
    /** All but {@link #NOT_DISTINCT} give NULL for a NULL operand. */
    public enum Operator {
        EQUAL("="),
        NOT_EQUAL("!="),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        NOT_DISTINCT("<=>");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        /** The operator that says the same with its operands swapped. */
        public Operator flipped() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL, NOT_DISTINCT -> this;
            };
        }
    }

    public static Comparison equal(Expression left, Expression right) {
        return new Comparison(Operator.EQUAL, left, right);
    }

    public Comparison flipped() {
        return new Comparison(operator.flipped(), /* left= */ right, /* right= */ left);
    }

    @Override
    public DataType type() {
        return Primitive.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(left, right);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Comparison(operator, children.get(0), children.get(1));
    }
}
