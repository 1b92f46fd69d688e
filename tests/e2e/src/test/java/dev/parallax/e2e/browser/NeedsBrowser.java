package dev.parallax.e2e.browser;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Leaves tests out, and says so, on a machine without a browser. Where one is required, they fail instead. */
final class NeedsBrowser implements ExecutionCondition {
    private static final String REQUIRED = "PARALLAX_REQUIRE_BROWSER";

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        if (Browser.isInstalled()) {
            return ConditionEvaluationResult.enabled("A browser is on the PATH");
        }
        String lack = "chromium and chromedriver are not both on the PATH";
        if (Boolean.parseBoolean(System.getenv(REQUIRED))) {
            throw new IllegalStateException(REQUIRED + " is true, and " + lack);
        }
        String message = "The browser tests were left out: " + lack;
        // Maven itself gives only the number of skipped tests.
        System.err.println("[WARNING] " + message);
        return ConditionEvaluationResult.disabled(message);
    }
}
