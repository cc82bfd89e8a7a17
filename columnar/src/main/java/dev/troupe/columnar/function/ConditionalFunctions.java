package dev.troupe.columnar.function;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.DOUBLE;
import static dev.troupe.types.Primitive.FLOAT;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.ExpressionText;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.vector.CellOrder;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.types.DataType;
import java.util.List;

/** Functions that choose among their arguments. */
final class ConditionalFunctions {
    private static final Literal ZERO = new Literal(0L, INT);

    private ConditionalFunctions() {}

    static List<Definition> definitions() {
        return List.of(
                function("coalesce(a[, ...])", "The first argument that is not NULL.")
                        .binds(ConditionalFunctions::coalesce),
                function("nvl(a, b)", "The value of a, or of b if a is NULL.")
                        .alias("ifnull")
                        .binds(ConditionalFunctions::coalesce),
                function("nullif(a, b)", "NULL if a equals b, and otherwise a.").binds(arguments -> {
                    Expression value = arguments.get(0);
                    return choose(arguments.bind("=", value, arguments.get(1)), Literal.nullOf(value.type()), value);
                }),
                function("if(condition, a, b)", "The value of a if the condition is true, and otherwise of b.")
                        .binds(arguments -> {
                            DataType type = arguments
                                    .with(arguments.get(1), arguments.get(2))
                                    .commonType();
                            return choose(arguments.as(0, BOOLEAN), arguments.as(1, type), arguments.as(2, type));
                        }),
                function("nvl2(x, a, b)", "The value of a if x is not NULL, and otherwise of b.")
                        .binds(arguments ->
                                arguments.bind("if", new IsNull(arguments.get(0)), arguments.get(2), arguments.get(1))),
                function("nanvl(a, b)", "The value of a, or of b if a is NaN.").binds(arguments -> {
                    DataType type = arguments.type(0) == FLOAT && arguments.type(1) == FLOAT ? FLOAT : DOUBLE;
                    return choose(
                            arguments.bind("isnan", arguments.get(0)), arguments.as(1, type), arguments.as(0, type));
                }),
                function("nullifzero(x)", "NULL if x is zero, and otherwise x.")
                        .binds(arguments -> arguments.bind("nullif", arguments.get(0), ZERO)),
                function("zeroifnull(x)", "Zero if x is NULL, and otherwise x.")
                        .binds(arguments -> arguments.bind("coalesce", arguments.get(0), ZERO)),
                function("equal_null(a, b)", "Whether a equals b or both are NULL.")
                        .binds(arguments -> arguments.bind("<=>", arguments.get(0), arguments.get(1))),
                function("raise_error(message)", "Fails the query with the message.")
                        .takes(STRING)
                        .seesNulls()
                        .makesNulls()
                        .canFail()
                        .rowsFor(call -> row -> {
                            throw new TroupeException(
                                    ErrorCode.USER_RAISED_EXCEPTION,
                                    row.isNull(0) ? "null" : row.text(0).toString(),
                                    call.origin());
                        }),
                function(
                                "assert_true(condition[, message])",
                                "NULL if the condition is true; otherwise it fails the query.")
                        .binds(arguments -> choose(
                                arguments.as(0, BOOLEAN),
                                Literal.nullOf(VOID),
                                arguments.bind(
                                        "raise_error",
                                        arguments.size() > 1
                                                ? arguments.get(1)
                                                : Literal.of("'" + ExpressionText.of(arguments.get(0))
                                                        + "' is not true.")))),
                extreme("greatest(a, b[, ...])", "The largest argument that is not NULL.", 1),
                extreme("least(a, b[, ...])", "The smallest argument that is not NULL.", -1));
    }

    private static Expression coalesce(Arguments arguments) {
        return new Coalesce(arguments.allAs(arguments.commonType()));
    }

    private static Expression choose(Expression condition, Expression result, Expression otherwise) {
        return new Case(List.of(new Case.When(condition, result)), otherwise);
    }

    private static Definition extreme(String usage, String description, int direction) {
        return function(usage, description)
                .seesNulls()
                .binds(arguments -> {
                    DataType type = arguments.commonType();
                    if (type != STRING && arguments.values().stream().anyMatch(value -> value.type() == STRING)) {
                        throw arguments.mismatch();
                    }
                    return arguments.call(type, arguments.allAs(type));
                })
                .kernel(call -> {
                    Lane lane = Lane.of(call.type());
                    return Kernel.rows(call, row -> extreme(row, lane, direction));
                });
    }

    private static void extreme(Cursor row, Lane lane, int direction) {
        int best = -1;
        for (int i = 0; i < row.arguments(); i++) {
            if (!row.isNull(i) && (best < 0 || direction * compare(row, lane, i, best) > 0)) {
                best = i;
            }
        }
        if (best < 0) {
            row.setNull();
            return;
        }
        switch (lane) {
            case LONG -> row.set(row.unscaled(best));
            case DOUBLE -> row.setReal(row.real(best));
            case BYTES -> row.append(row.text(best)).end();
            case NESTED -> row.builder().appendRow(row.vector(best), row.index());
        }
    }

    private static int compare(Cursor row, Lane lane, int left, int right) {
        return switch (lane) {
            case LONG -> row.unscaled(left).compare(row.unscaled(right));
            case DOUBLE -> Double.compare(row.real(left) + 0.0, row.real(right) + 0.0);
            case BYTES -> row.text(left).compare(row.text(right));
            case NESTED -> CellOrder.compare(row.vector(left), row.index(), row.vector(right), row.index());
        };
    }
}
