package dev.parallax.core.explain;

import com.google.common.base.Splitter;
import java.util.List;

/** Words of which a line must hold one. Looking for them is far cheaper than trying a pattern at every position. */
record Keywords(List<String> words) {
    /** In lower case, with a bar between them. */
    static Keywords of(String words) {
        return new Keywords(Splitter.on('|').splitToList(words));
    }

    boolean areIn(String lowerCase) {
        for (String word : words) {
            if (lowerCase.contains(word)) {
                return true;
            }
        }
        return false;
    }
}
