package dev.troupe.columnar.expression;

import dev.troupe.columnar.vector.Values;
import dev.troupe.text.ValueText;
import dev.troupe.types.DataType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes expressions as SQL, for {@code EXPLAIN} and for messages. */
public final class ExpressionText {
    /** How tightly each form binds, from the loosest. */
    private enum Precedence {
        OR,
        AND,
        NOT,
        COMPARISON,
        SUM,
        PRODUCT,
        SIGN,
        ATOM
    }

    private final Function<ColumnRef, String> names;

    private ExpressionText(Function<ColumnRef, String> names) {
        this.names = names;
    }

    /** The text, with columns under their names. */
    public static String of(Expression expression) {
        return of(expression, ColumnRef::name);
    }

    public static String of(Expression expression, Function<ColumnRef, String> names) {
        return new ExpressionText(names).text(expression);
    }

    public static String of(AggregateCall call, Function<ColumnRef, String> names) {
        ExpressionText writer = new ExpressionText(names);
        return call.function() + "(" + (call.distinct() ? "DISTINCT " : "")
                + (call.arguments().isEmpty() ? "*" : writer.list(call.arguments())) + ")"
                + (call.filter().equals(Literal.TRUE) ? "" : " FILTER (WHERE " + writer.text(call.filter()) + ")");
    }

    private String text(Expression expression) {
        return switch (expression) {
            case ColumnRef column -> names.apply(column);
            case Literal literal -> literal(literal);
            case Call call -> call(call);
            case UserCall call -> call.function().name() + "(" + list(call.arguments()) + ")";
            case Cast cast ->
                (cast.lenient() ? "TRY_CAST(" : "CAST(") + text(cast.value()) + " AS "
                        + cast.type().sql() + ")";
            case Comparison comparison ->
                operand(comparison.left(), comparison) + " "
                        + comparison.operator().symbol() + " " + operand(comparison.right(), comparison);
            case And and -> terms(and, " AND ");
            case Or or -> terms(or, " OR ");
            case Not(IsNull test) -> operand(test.value(), test) + " IS NOT NULL";
            case Not not -> "NOT " + operand(not.value(), Precedence.SIGN);
            case IsNull test -> operand(test.value(), test) + " IS NULL";
            case InList in -> operand(in.value(), in) + " IN (" + list(in.items()) + ")";
            case Case choice ->
                choice.branches().stream()
                        .map(branch -> " WHEN " + text(branch.condition()) + " THEN " + text(branch.result()))
                        .collect(Collectors.joining("", "CASE", " ELSE " + text(choice.otherwise()) + " END"));
            case Coalesce coalesce -> "coalesce(" + list(coalesce.values()) + ")";
            case Tentative tentative -> "tentative(" + text(tentative.predicate()) + ")";
        };
    }

    private String call(Call call) {
        if (call.isLenient()) {
            return "try("
                    + call(new Call(
                            call.definition(),
                            call.arguments(),
                            call.type(),
                            call.traits(),
                            call.origin(),
                            call.lambdas()))
                    + ")";
        }
        List<Expression> arguments = call.arguments();
        Expression first = arguments.isEmpty() ? call : arguments.getFirst();
        return switch (precedence(call)) {
            case SUM, PRODUCT ->
                (precedence(first) == precedence(call) ? text(first) : operand(first, call)) + " " + call.function()
                        + " " + operand(arguments.get(1), call);
            case COMPARISON ->
                operand(first, call) + " LIKE " + operand(arguments.get(1), call)
                        + (arguments.size() > 2 ? " ESCAPE " + text(arguments.get(2)) : "");
            case SIGN -> first instanceof Literal ? "-(" + text(first) + ")" : "-" + operand(first, call);
            default ->
                switch (call.function()) {
                    case "[]" -> operand(first, Precedence.SIGN) + "[" + text(arguments.getLast()) + "]";
                    case "." -> operand(first, Precedence.SIGN) + "." + ((Literal) arguments.getLast()).value();
                    default ->
                        call.function() + "(" + list(arguments)
                                + call.lambdas().stream()
                                        .map(ExpressionText::lambda)
                                        .collect(Collectors.joining()) + ")";
                };
        };
    }

    private static String lambda(Lambda lambda) {
        return lambda.parameters().stream().map(ColumnRef::name).collect(Collectors.joining(", ", ", (", ") -> "))
                + of(lambda.body());
    }

    private static String literal(Literal literal) {
        DataType type = literal.type();
        Object value = Values.toExternal(literal.value(), type);
        if (value == null) {
            return "NULL";
        }
        String text = ValueText.cast(value, type, ZoneOffset.UTC);
        return switch (value) {
            case String _ ->
                "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
            case byte[] bytes -> "X'" + HexFormat.of().withUpperCase().formatHex(bytes) + "'";
            case Instant _ -> "TIMESTAMP '" + text + "Z'";
            case LocalDate _, LocalDateTime _ -> type.sql() + " '" + text + "'";
            default -> text;
        };
    }

    private String terms(Expression junction, String word) {
        return junction.children().stream()
                .map(term -> operand(term, Precedence.AND))
                .collect(Collectors.joining(word));
    }

    private String list(List<? extends Expression> expressions) {
        return expressions.stream().map(this::text).collect(Collectors.joining(", "));
    }

    private String operand(Expression operand, Expression parent) {
        return operand(operand, precedence(parent));
    }

    private String operand(Expression operand, Precedence around) {
        return precedence(operand).compareTo(around) > 0 ? text(operand) : "(" + text(operand) + ")";
    }

    private static Precedence precedence(Expression expression) {
        return switch (expression) {
            case Or _ -> Precedence.OR;
            case And _ -> Precedence.AND;
            case Not _ -> Precedence.NOT;
            case Comparison _, IsNull _, InList _ -> Precedence.COMPARISON;
            case Call call ->
                switch (call.function()) {
                    case "like" -> Precedence.COMPARISON;
                    case "+", "-" -> Precedence.SUM;
                    case "*", "/", "%", "div" -> Precedence.PRODUCT;
                    case "negative" -> Precedence.SIGN;
                    default -> Precedence.ATOM;
                };
            case ColumnRef _, Literal _, Cast _, Case _, Coalesce _, Tentative _, UserCall _ -> Precedence.ATOM;
        };
    }
}
