package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.util.regex.Pattern;

/** Spark's functions that Troupe lacks, so that a call of one is refused as unsupported and not as a misspelling. */
public final class MissingFunctions {
    private static final Pattern NAMES = Pattern.compile(
            String.join(
                    "|",
                    "(try_)?(aes_(en|de)crypt|make_interval|parse_json|reflect|to_time|variant_\\w+)",
                    "(approx_top_k|bitmap|hll|kll|st|theta|time|tuple|vector|xpath|input_file)(_\\w+)?",
                    "(from|to|schema_of)_(avro|csv|protobuf|xml|base32|variant\\w*)",
                    "current_(path|time)|version",
                    "is_(valid_variant|variant_null)|session_window|window_time|collat(e|ion)|(timestamp|unix)_nanos",
                    "collect_union|count_min_sketch|counter_diff|hmac|jaro_winkler_similarity|java_method|localtime|make_time|sentences|unnest"));

    private MissingFunctions() {}

    /** Fails if the lower-case name, which no library of Troupe's has, is that of one of Spark's functions. */
    public static void refuse(String name, Origin origin) {
        if (NAMES.matcher(name).matches()) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE, "Troupe does not support the function `" + name + "`.", origin);
        }
    }
}
