#pragma once

#include "draw/quad_press.h"
#include "draw/quad_queue.h"

namespace mote::draw {

// Makes a job of each batch that the vector loops can draw.
class QuadJobs {
 public:
  QuadJobs(QuadQueue& queue, const MeshWriter& writer, const QuadPress& press, const Scene& scene,
           const Extent& screen);

  // False if it needs a Stamper. With `earlier`, its columns last, and its looks have not glided yet.
  bool add(const sim::Batch& batch, const sim::EarlierLooks* earlier, const Transform& to_output);

 private:
  bool is_of_one_kind(const sim::Batch& batch) const;
  bool set_view(const Transform& to_output);
  bool set_picture(const sim::Batch& batch, Style& style);
  void set_patches(const StockSheet::Sizes& patches);
  void set_columns(const sim::Batch& batch, const sim::EarlierLooks* earlier);

  QuadQueue& queue_;
  const MeshWriter& writer_;
  const QuadPress& press_;
  const Scene& scene_;
  QuadJob job_;
  StockSheet::Sizes patches_{};  // Those of its table.
};

}  // namespace mote::draw
