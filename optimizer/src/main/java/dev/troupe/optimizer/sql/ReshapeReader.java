package dev.troupe.optimizer.sql;

import dev.troupe.Origin;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.HeadingContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.PivotContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.SampleContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.UnpivotContext;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;
import java.math.BigDecimal;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads what may follow an input of FROM and change its rows: TABLESAMPLE, PIVOT and UNPIVOT. */
record ReshapeReader(Source source, ExpressionReader expressions, QueryReader queries) {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    Relation sampled(Relation input, @Nullable SampleContext sample) {
        if (sample == null) {
            return input;
        }
        Origin origin = source.origin(sample);
        if (sample.ROWS() != null) {
            return new Relation.Limit(input, expressions.expression(sample.expression()), null, origin);
        }
        BigDecimal part = number(sample.part, sample);
        BigDecimal whole = sample.whole == null ? HUNDRED : number(sample.whole, sample);
        if (whole.signum() == 0 || part.compareTo(whole) > 0) {
            throw source.invalid("A sample takes from none to all of the rows.", sample);
        }
        List<Expr> seed = sample.seed == null ? List.of() : List.of(Literals.number(sample.seed.getText(), origin));
        Expr share = new Expr.Literal(part.doubleValue() / whole.doubleValue(), Primitive.DOUBLE);
        return new Relation.Filter(
                input, new Expr.Call("<", List.of(new Expr.Call("rand", seed, origin), share), origin));
    }

    Relation pivot(Relation input, PivotContext pivot) {
        return new Relation.Pivot(
                input,
                null,
                expressions.row(pivot.value()),
                headings(pivot.heading()),
                pivot.item().stream().map(queries::item).toList(),
                source.origin(pivot));
    }

    Relation unpivot(Relation input, UnpivotContext unpivot) {
        List<String> values =
                unpivot.nameList() == null ? List.of(Names.of(unpivot.valueName)) : Names.list(unpivot.nameList());
        return new Relation.Unpivot(
                input,
                null,
                headings(unpivot.heading()),
                Names.of(unpivot.labelName),
                values,
                unpivot.INCLUDE() != null,
                source.origin(unpivot));
    }

    private List<Relation.Labelled> headings(List<HeadingContext> headings) {
        return headings.stream()
                .map(heading -> {
                    ParserRuleContext label = heading.AS() != null ? heading.anyName() : heading.bareName();
                    return new Relation.Labelled(
                            expressions.row(heading.expression()), label == null ? null : Names.of(label));
                })
                .toList();
    }

    private BigDecimal number(Token token, SampleContext sample) {
        if (Literals.number(token.getText(), source.origin(token)) instanceof Expr.Literal(Number number, var _)) {
            return new BigDecimal(number.toString());
        }
        throw source.invalid("A sample needs a number here.", sample);
    }
}
