package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.BetweenContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.InContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IsContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IsDistinctContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.LikeContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.LikeSeveralContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PredicateContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.TestContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.ValueContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Expr.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;

/** Reads the tests that are written with words: NOT, BETWEEN, IN, LIKE and IS. */
record PredicateReader(Source source, ExpressionReader expressions) {
    Expr predicate(PredicateContext node) {
        TestContext test = node.test();
        Expr result = test == null ? expressions.value(node.value()) : test(node.value(), test, node);
        for (int i = 0; i < node.negations.size(); i++) {
            result = expressions.call("not", node, result);
        }
        return result;
    }

    private Expr test(ValueContext subject, TestContext test, PredicateContext whole) {
        boolean negated = test.getToken(SqlLexer.NOT, 0) != null;
        Expr positive = switch (test) {
            case BetweenContext range ->
                expressions.call(
                        "between",
                        whole,
                        expressions.value(subject),
                        expressions.value(range.value(0)),
                        expressions.value(range.value(1)));
            case InContext in -> in(expressions.row(subject), in, whole);
            case LikeContext like -> like(expressions.value(subject), like, whole);
            case IsContext is ->
                switch (is.what.getType()) {
                    case SqlLexer.TRUE ->
                        expressions.call("<=>", whole, expressions.value(subject), ExpressionReader.TRUE);
                    case SqlLexer.FALSE ->
                        expressions.call("<=>", whole, expressions.value(subject), ExpressionReader.FALSE);
                    default -> expressions.call(negated ? "isnotnull" : "isnull", whole, expressions.value(subject));
                };
            case IsDistinctContext is ->
                expressions.call("<=>", whole, expressions.value(subject), expressions.value(is.value()));
            case LikeSeveralContext like -> likeSeveral(expressions.value(subject), like, whole);
            default -> throw ExpressionReader.unknown(test);
        };
        boolean needsNot = switch (test) {
            case IsContext is -> negated && is.NULL() == null && is.UNKNOWN() == null;
            case IsDistinctContext _ -> !negated;
            case LikeSeveralContext _ -> false;
            default -> negated;
        };
        return needsNot ? expressions.call("not", whole, positive) : positive;
    }

    private Expr in(List<Expr> values, InContext in, ParserRuleContext whole) {
        if (in.query() != null) {
            return new Expr.InSubquery(values, expressions.query(in.query()), source.origin(whole));
        }
        if (values.size() > 1) {
            return expressions.chain(
                    "or",
                    in.expression().stream()
                            .map(item -> sameRow(values, expressions.row(item), item))
                            .toList(),
                    whole);
        }
        List<Expr> arguments = new ArrayList<>(values);
        arguments.addAll(expressions.expressions(in.expression()));
        return new Call("in", arguments, source.origin(whole));
    }

    /** Spark compares rows as structs, in which NULL equals NULL. */
    private Expr sameRow(List<Expr> left, List<Expr> right, ParserRuleContext node) {
        if (left.size() != right.size()) {
            throw new TroupeException(
                    ErrorCode.DATATYPE_MISMATCH,
                    "A row of %d values cannot be compared with one of %d.".formatted(left.size(), right.size()),
                    source.origin(node));
        }
        return expressions.chain(
                "and",
                IntStream.range(0, left.size())
                        .mapToObj(i -> expressions.call("<=>", node, left.get(i), right.get(i)))
                        .toList(),
                node);
    }

    private Expr like(Expr value, LikeContext like, ParserRuleContext whole) {
        String function = like.RLIKE() != null ? "rlike" : like.ILIKE() != null ? "ilike" : "like";
        if (like.string() == null) {
            return expressions.call(function, whole, value, expressions.value(like.value()));
        }
        String escape = Literals.string(like.string());
        if (like.RLIKE() != null || escape.length() != 1) {
            throw source.invalid("ESCAPE takes one character, and goes with LIKE or ILIKE.", like.string());
        }
        return expressions.call(function, whole, value, expressions.value(like.value()), ExpressionReader.text(escape));
    }

    private Expr likeSeveral(Expr value, LikeSeveralContext like, ParserRuleContext whole) {
        List<Expr> tests = expressions.expressions(like.expression()).stream()
                .map(pattern -> expressions.call(like.ILIKE() == null ? "like" : "ilike", whole, value, pattern))
                .map(test -> like.NOT() == null ? test : expressions.call("not", whole, test))
                .toList();
        return expressions.chain(like.ALL() == null ? "or" : "and", tests, whole);
    }
}
