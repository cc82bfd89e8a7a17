package dev.troupe.optimizer.sql;

import dev.troupe.Origin;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AccessorContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.BranchContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CallContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CaseContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.CastContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ConjunctionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ExistsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ExistsElementContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ExpressionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.FieldContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.InfixContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IntervalContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.NumberContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.OperandContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ParameterContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ParenthesesContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PositionContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PredicateContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PrefixContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PrimaryContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.QueryContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ReferenceContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SortKeyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.StarContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.StarredContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SubqueryContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TextContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TrimContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TruthValueContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TypeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TypedLiteralContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ValueContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.WindowDefinitionContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Expr.Call;
import dev.troupe.syntax.Expr.Literal;
import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads expressions. Syntax that is short for something else, such as {@code IS TRUE}, becomes what it stands for. */
final class ExpressionReader {
    static final Literal TRUE = new Literal(true, Primitive.BOOLEAN);
    static final Literal FALSE = new Literal(false, Primitive.BOOLEAN);
    private static final Literal NULL = new Literal(null, Primitive.VOID);

    private final Source source;
    private final Function<QueryContext, Relation> queries;
    private final PredicateReader predicates;
    private final CallReader calls;
    private WindowReader windows;
    private int depth;

    ExpressionReader(Source source, Function<QueryContext, Relation> queries) {
        this.source = source;
        this.queries = queries;
        predicates = new PredicateReader(source, this);
        calls = new CallReader(source, this);
        windows = new WindowReader(List.of(), source, this);
    }

    /** Reads a part of a query in which these named windows, and no others, are in sight. */
    <T> T withWindows(List<WindowDefinitionContext> definitions, Supplier<T> part) {
        WindowReader outer = windows;
        windows = new WindowReader(definitions, source, this);
        T result = part.get();
        windows = outer;
        return result;
    }

    List<Expr.SortKey> sortKeys(List<SortKeyContext> keys) {
        return keys.stream()
                .map(key -> {
                    boolean ascending = key.DESC() == null;
                    return new Expr.SortKey(
                            expression(key.expression()),
                            ascending,
                            key.NULLS() == null ? ascending : key.FIRST() != null);
                })
                .toList();
    }

    List<Expr> expressions(List<ExpressionContext> nodes) {
        List<Expr> expressions = new ArrayList<>(nodes.size());
        for (ExpressionContext node : nodes) {
            expressions.add(expression(node));
        }
        return expressions;
    }

    @Nullable
    Expr optional(@Nullable ExpressionContext node) {
        return node == null ? null : expression(node);
    }

    Expr expression(ExpressionContext node) {
        List<Expr> disjuncts = new ArrayList<>(1);
        for (ConjunctionContext conjunction : node.conjunction()) {
            List<Expr> conjuncts = new ArrayList<>(1);
            for (PredicateContext predicate : conjunction.predicate()) {
                conjuncts.add(predicates.predicate(predicate));
            }
            disjuncts.add(chain("and", conjuncts, conjunction));
        }
        return chain("or", disjuncts, node);
    }

    /** The fields of {@code (a, b)}, or the one value of anything else. */
    List<Expr> row(ExpressionContext node) {
        if (node.getChildCount() == 1 && node.conjunction(0).getChildCount() == 1) {
            PredicateContext predicate = node.conjunction(0).predicate(0);
            if (predicate.getChildCount() == 1) {
                return row(predicate.value());
            }
        }
        return List.of(expression(node));
    }

    List<Expr> row(ValueContext node) {
        return node instanceof OperandContext operand
                        && operand.getChildCount() == 1
                        && operand.primary() instanceof ParenthesesContext fields
                ? fields.field().stream().map(this::field).toList()
                : List.of(value(node));
    }

    Expr star(StarContext star) {
        return new Expr.Star(
                star.name() == null ? List.of() : Names.path(star.name(), star.anyName()),
                star.path().stream()
                        .map(path -> new Expr.Name(Names.path(path), source.origin(path)))
                        .toList(),
                source.origin(star));
    }

    Expr value(ValueContext node) {
        if (++depth > SqlParser.MAX_DEPTH) {
            throw source.tooDeep(node.start);
        }
        Expr result = switch (node) {
            case OperandContext operand -> casts(primary(operand.primary()), operand);
            case InfixContext infix ->
                call(operator(infix.operator), infix, value(infix.value(0)), value(infix.value(1)));
            case PrefixContext prefix -> prefix(prefix);
            default -> throw unknown(node);
        };
        depth--;
        return result;
    }

    private Expr prefix(PrefixContext prefix) {
        // The sign is part of a number, or else the smallest value of each type could not be written.
        if (prefix.MINUS() != null
                && prefix.value() instanceof OperandContext operand
                && operand.accessor().isEmpty()
                && operand.primary() instanceof NumberContext number) {
            return casts(Literals.number("-" + number.getText(), source.origin(prefix)), operand);
        }
        String function = prefix.MINUS() != null ? "negative" : prefix.PLUS() != null ? "positive" : "~";
        return call(function, prefix, value(prefix.value()));
    }

    private static String operator(Token operator) {
        return switch (operator.getType()) {
            case SqlLexer.EQUAL -> "=";
            case SqlLexer.NOT_EQUAL -> "!=";
            case SqlLexer.LESS_OR_EQUAL -> "<=";
            case SqlLexer.GREATER_OR_EQUAL -> ">=";
            case SqlLexer.DIV -> "div";
            case SqlLexer.CONCAT -> "concat";
            default -> operator.getText();
        };
    }

    private Expr casts(Expr value, OperandContext operand) {
        Expr result = value;
        if (operand.getChildCount() > SqlParser.MAX_DEPTH) {
            throw source.tooDeep(operand.start);
        }
        for (AccessorContext part : operand.accessor()) {
            result = part.DOT() == null
                    ? call("[]", operand, result, expression(part.expression()))
                    : call(".", operand, result, text(Names.of(part.anyName())));
        }
        for (TypeContext type : operand.type()) {
            result = new Expr.Cast(result, TypeReader.type(type, source), false, source.origin(operand));
        }
        return result;
    }

    Relation query(QueryContext query) {
        return queries.apply(query);
    }

    Expr primary(PrimaryContext node) {
        Origin origin = source.origin(node);
        return switch (node) {
            case ReferenceContext reference -> new Expr.Name(Names.path(reference.path()), origin);
            case StarredContext starred -> star(starred.star());
            case NumberContext number -> Literals.number(number.start.getText(), origin);
            case TextContext text -> text(Literals.string(text.string()));
            case TruthValueContext truth -> truth.NULL() != null ? NULL : truth.TRUE() != null ? TRUE : FALSE;
            case TypedLiteralContext literal -> Literals.typed(literal, source);
            case IntervalContext interval -> Intervals.literal(interval, source);
            case ParameterContext marker -> source.parameter(marker);
            case CallContext call ->
                call.OVER() == null
                        ? calls.function(call)
                        : new Expr.Windowed(calls.function(call), windows.over(call.window()), origin);
            case CaseContext cases -> cases(cases);
            case CastContext cast ->
                new Expr.Cast(
                        expression(cast.expression()),
                        TypeReader.type(cast.type(), source),
                        cast.TRY_CAST() != null,
                        origin);
            case ExistsContext exists -> new Expr.Exists(queries.apply(exists.query()), origin);
            case SubqueryContext subquery -> new Expr.ScalarSubquery(queries.apply(subquery.query()), origin);
            case ParenthesesContext inner
            when inner.COMMA().isEmpty() && inner.field(0).AS() == null -> field(inner.field(0));
            case ParenthesesContext row ->
                new Call("struct", row.field().stream().map(this::field).toList(), origin);
            case ExistsElementContext exists ->
                call("exists", node, expression(exists.expression()), calls.lambda(exists.lambda()));
            case PositionContext position -> call("position", node, value(position.value(0)), value(position.value(1)));
            case TrimContext trim ->
                calls.trim(
                        trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "trim",
                        optional(trim.characters),
                        expression(trim.from),
                        node);
            default -> throw unknown(node);
        };
    }

    Expr field(FieldContext field) {
        Expr value = expression(field.expression());
        return field.AS() == null ? value : new Expr.Alias(value, Names.of(field.anyName()));
    }

    private Expr cases(CaseContext node) {
        Expr subject = optional(node.subject);
        List<Expr.When> branches = new ArrayList<>();
        for (BranchContext branch : node.branch()) {
            Expr when = expression(branch.expression(0));
            branches.add(new Expr.When(
                    subject == null ? when : call("=", branch.expression(0), subject, when),
                    expression(branch.expression(1))));
        }
        return new Expr.Case(branches, optional(node.otherwise), source.origin(node));
    }

    Expr chain(String connective, List<Expr> terms, ParserRuleContext node) {
        return terms.size() == 1 ? terms.getFirst() : new Call(connective, terms, source.origin(node));
    }

    Expr call(String function, ParserRuleContext node, Expr... arguments) {
        return new Call(function, List.of(arguments), source.origin(node));
    }

    static Literal text(String value) {
        return new Literal(value, Primitive.STRING);
    }

    /** The generated classes are not sealed, so each switch over the alternatives of a rule ends with this. */
    static IllegalStateException unknown(ParserRuleContext node) {
        return new IllegalStateException("No reader for " + node.getClass().getSimpleName());
    }
}
