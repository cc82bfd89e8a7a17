package dev.troupe.config;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.text.Suggestions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What becomes of a {@code spark.*} key: it is mapped to a setting, ignored with a notice, or refused. */
public final class SparkSettings {
    /** A key that has a counterpart. {@code values} translates each value that is allowed, and is empty if all pass as they are. */
    public record Counterpart(Setting<?> setting, Map<String, String> values) {}

    public static final Map<String, Counterpart> MAPPED = Map.of(
            "spark.sql.session.timeZone", new Counterpart(Setting.TIME_ZONE, Map.of()),
            "spark.sql.warehouse.dir", new Counterpart(Setting.WAREHOUSE, Map.of()),
            "spark.sql.sources.partitionOverwriteMode",
                    new Counterpart(Setting.DYNAMIC_OVERWRITE, Map.of("static", "false", "dynamic", "true")),
            "spark.sql.optimizer.dynamicPartitionPruning.enabled", new Counterpart(Setting.DYNAMIC_FILTERS, Map.of()),
            "spark.executor.cores", new Counterpart(Setting.THREADS, Map.of()),
            "spark.hadoop.fs.s3a.endpoint", new Counterpart(Setting.S3_ENDPOINT, Map.of()),
            "spark.hadoop.fs.s3a.endpoint.region", new Counterpart(Setting.S3_REGION, Map.of()));

    /** Keys that change results, each with the one value by which Troupe works. */
    public static final Map<String, String> FIXED = Map.of(
            "spark.sql.ansi.enabled", "true",
            "spark.sql.caseSensitive", "false",
            "spark.sql.crossJoin.enabled", "true",
            "spark.sql.datetime.java8API.enabled", "true",
            "spark.sql.decimalOperations.allowPrecisionLoss", "true",
            "spark.sql.files.ignoreCorruptFiles", "false",
            "spark.sql.files.ignoreMissingFiles", "false",
            "spark.sql.legacy.timeParserPolicy", "CORRECTED",
            "spark.sql.mapKeyDedupPolicy", "EXCEPTION",
            "spark.sql.storeAssignmentPolicy", "ANSI");

    /** How the keys start that only tune Spark. */
    public static final List<String> TUNING = Stream.of(
                    "app.",
                    "broadcast.",
                    "cleaner.",
                    "cores.",
                    "default.parallelism",
                    "driver.",
                    "dynamicAllocation.",
                    "eventLog.",
                    "executor.",
                    "io.compression.",
                    "kryo",
                    "locality.",
                    "log",
                    "master",
                    "memory.",
                    "network.timeout",
                    "rdd.",
                    "reducer.",
                    "rpc.",
                    "scheduler.",
                    "serializer",
                    "shuffle.",
                    "speculation",
                    "sql.adaptive.",
                    "sql.autoBroadcastJoinThreshold",
                    "sql.broadcastTimeout",
                    "sql.cbo.",
                    "sql.codegen.",
                    "sql.debug.",
                    "sql.exchange.",
                    "sql.execution.",
                    "sql.files.maxPartitionBytes",
                    "sql.files.minPartitionNum",
                    "sql.files.openCostInBytes",
                    "sql.inMemoryColumnarStorage.",
                    "sql.join.",
                    "sql.optimizer.",
                    "sql.orc.enableVectorizedReader",
                    "sql.orc.filterPushdown",
                    "sql.orc.impl",
                    "sql.parquet.enableVectorizedReader",
                    "sql.parquet.filterPushdown",
                    "sql.shuffle.",
                    "sql.sources.bucketing.",
                    "sql.statistics.",
                    "sql.ui.",
                    "storage.",
                    "task.",
                    "ui.")
            .map(rest -> "spark." + rest)
            .toList();

    /** Hive's keys that allow dynamic partitions or limit their number. Troupe always allows them. */
    private static final Pattern HIVE =
            Pattern.compile("(spark\\.hadoop\\.)?hive\\.exec\\.(max\\.)?dynamic\\.partition[\\w.]*");

    private static final System.Logger LOG = System.getLogger(SparkSettings.class.getName());

    private SparkSettings() {}

    public static boolean isKey(String key) {
        return key.startsWith("spark.") || HIVE.matcher(key).matches();
    }

    /** The key of the setting that {@code key} stands for, which is itself unless it is Spark's; empty if it stands for none. */
    public static Optional<String> ownKey(String key) {
        return isKey(key)
                ? Optional.ofNullable(MAPPED.get(key))
                        .map(counterpart -> counterpart.setting().key())
                : Optional.of(key);
    }

    /** The value that Spark would show for a key that is mapped or fixed. */
    public static Optional<String> valueOf(String key, Settings settings) {
        Counterpart counterpart = MAPPED.get(key);
        if (counterpart == null) {
            return Optional.ofNullable(FIXED.get(key));
        }
        String own = String.valueOf(settings.get(counterpart.setting()));
        return counterpart.values().entrySet().stream()
                .filter(value -> value.getValue().equals(own))
                .map(Map.Entry::getKey)
                .findFirst()
                .or(() -> Optional.of(own));
    }

    static Settings apply(Settings settings, String key, String value) {
        Counterpart counterpart = MAPPED.get(key);
        String fixed = FIXED.get(key);
        if (counterpart != null) {
            String own = counterpart.values().isEmpty()
                    ? value
                    : counterpart.values().get(value.toLowerCase(Locale.ROOT));
            if (own == null) {
                throw new TroupeException(
                        ErrorCode.INVALID_SETTING_VALUE,
                        "%s is one of %s, not '%s'."
                                .formatted(
                                        key, new TreeSet<>(counterpart.values().keySet()), value));
            }
            return settings.with(counterpart.setting().key(), own);
        }
        if (fixed != null) {
            if (!fixed.equalsIgnoreCase(value.strip())) {
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "%s = %s is not supported: it would change results. Troupe always works as with %s."
                                .formatted(key, value, fixed));
            }
        } else if (TUNING.stream().anyMatch(key::startsWith)
                || HIVE.matcher(key).matches()) {
            LOG.log(System.Logger.Level.INFO, "{0} is ignored: it only tunes Spark.", key);
        } else {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "%s is not supported: Troupe has no counterpart, and ignoring it might change results.%s"
                            .formatted(
                                    key,
                                    Suggestions.didYouMean(
                                            key,
                                            Stream.concat(MAPPED.keySet().stream(), FIXED.keySet().stream())
                                                    .toList())));
        }
        return settings;
    }
}
