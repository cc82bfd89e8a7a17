package dev.troupe.optimizer.sql;

import dev.troupe.Origin;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.GroupByContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.GroupKeyContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.GroupingSetsContext;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.GroupingSets;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads GROUP BY. One with ROLLUP, CUBE or GROUPING SETS anywhere in it becomes a single {@link Expr.Grouping}. */
record GroupingReader(Source source, ExpressionReader expressions) {
    List<Expr> keys(@Nullable GroupByContext clause) {
        if (clause == null) {
            return List.of();
        }
        Origin origin = source.origin(clause);
        if (clause.subtotals != null || clause.groupingSets() != null) {
            return List.of(new Expr.Grouping(withSuffix(clause, origin)));
        }
        if (clause.groupKey().stream().noneMatch(GroupingReader::isSets)) {
            return plainKeys(clause);
        }
        return List.of(new Expr.Grouping(clause.groupKey().stream()
                .map(key ->
                        isSets(key) ? sets(key) : GroupingSets.of(List.of(expressions.expression(key.plain)), origin))
                .reduce(GroupingSets::times)
                .orElseThrow()));
    }

    private List<Expr> plainKeys(GroupByContext clause) {
        return clause.groupKey().stream()
                .map(key -> expressions.expression(key.plain))
                .toList();
    }

    /** Hive's forms, in which the keys come first. */
    private GroupingSets withSuffix(GroupByContext clause, Origin origin) {
        if (clause.groupKey().stream().anyMatch(GroupingReader::isSets)) {
            throw source.invalid(
                    "Only plain keys can stand before WITH ROLLUP, WITH CUBE or GROUPING SETS. Is a comma missing?",
                    clause);
        }
        List<Expr> keys = plainKeys(clause);
        if (clause.groupingSets() != null) {
            return new GroupingSets(keys, union(clause.groupingSets()).sets(), origin);
        }
        return subtotals(clause.subtotals, keys.stream().map(List::of).toList(), origin);
    }

    private GroupingSets sets(GroupKeyContext key) {
        Origin origin = source.origin(key);
        if (key.groupingSets() != null) {
            return union(key.groupingSets());
        }
        if (key.subtotals != null) {
            return subtotals(
                    key.subtotals, key.elements.stream().map(expressions::row).toList(), origin);
        }
        return GroupingSets.of(key.plain == null ? List.of() : expressions.row(key.plain), origin);
    }

    private GroupingSets union(GroupingSetsContext list) {
        return GroupingSets.union(list.groupKey().stream().map(this::sets).toList(), source.origin(list));
    }

    private static GroupingSets subtotals(Token kind, List<List<Expr>> elements, Origin origin) {
        return kind.getType() == SqlLexer.ROLLUP
                ? GroupingSets.rollup(elements, origin)
                : GroupingSets.cube(elements, origin);
    }

    private static boolean isSets(GroupKeyContext key) {
        return key.plain == null;
    }
}
