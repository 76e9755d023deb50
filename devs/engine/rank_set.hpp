#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace devs::detail {

/// A set of small numbers that gives them back in order without sorting them: a bitmap, and a list of its used words.
class RankSet {
public:
    /// Makes room for the ranks below `count`.
    void resize(std::size_t count) {
        words_.resize(count / bits + 1);
        used_.resize(words_.size());
    }
    bool empty() const { return used_count_ == 0; }

    [[gnu::always_inline]] void insert(std::uint32_t rank) {
        Word& word = words_[rank / bits];
        if (word.members == 0) {
            word.listed_at = used_count_;
            used_[used_count_++] = rank / bits;
        }
        word.members |= std::uint64_t{1} << (rank % bits);
    }
    void erase(std::uint32_t rank) {
        Word& word = words_[rank / bits];
        word.members &= ~(std::uint64_t{1} << (rank % bits));
        if (word.members != 0) return;
        const std::uint32_t moved = used_[word.listed_at] = used_[--used_count_];
        words_[moved].listed_at = word.listed_at;
    }

    /// Visits the ranks from the least up, and empties the set. `visit` leaves the set alone.
    template <class Visit>
    void drain(Visit visit) {
        std::uint32_t* const first = used_.data();
        std::uint32_t* const last = first + std::exchange(used_count_, 0);
        if (!std::is_sorted(first, last)) std::sort(first, last);
        for (const std::uint32_t* index = first; index != last; ++index) {
            const std::uint32_t base = *index * bits;
            for (auto members = std::exchange(words_[*index].members, 0); members != 0; members &= members - 1) {
                visit(base + static_cast<std::uint32_t>(std::countr_zero(members)));
            }
        }
    }

private:
    static constexpr std::uint32_t bits = 64;

    struct Word {
        std::uint64_t members = 0;
        std::uint32_t listed_at = 0;
    };

    std::vector<Word> words_;
    std::vector<std::uint32_t> used_;
    std::uint32_t used_count_ = 0;
};

}  // namespace devs::detail
