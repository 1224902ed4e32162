//! Where a sprite's image comes from.

use std::borrow::Cow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::scalable::ScalableArt;
use super::{Image, ImageContent};

/// What is known of an image without making it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
    pub is_text: bool,
}

#[derive(Clone)]
pub(super) enum Art {
    Held(Arc<Image>),
    /// A frame of a picture that is too long to hold at full size.
    OnDemand(Arc<LazyImage>),
    Scalable(Arc<ScalableArt>),
}

pub(super) struct LazyImage {
    extent: Extent,
    /// All that it can leave half changed is a cache.
    make: AssertUnwindSafe<Box<dyn Fn() -> Arc<Image> + Send + Sync>>,
}

impl Art {
    pub fn on_demand(extent: Extent, make: impl Fn() -> Arc<Image> + Send + Sync + 'static) -> Self {
        Self::OnDemand(Arc::new(LazyImage { extent, make: AssertUnwindSafe(Box::new(make)) }))
    }

    #[inline]
    pub fn extent(&self) -> Extent {
        match self {
            Self::Held(image) => {
                let is_text = matches!(image.content, ImageContent::Glyphs(_));
                Extent { width: image.width, height: image.height, is_text }
            }
            Self::OnDemand(maker) => maker.extent,
            Self::Scalable(art) => art.extent,
        }
    }

    /// The best image to show at this size.
    pub fn image_for(&self, width: usize, height: usize) -> Arc<Image> {
        match self {
            Self::Scalable(art) => art.image_for(width, height),
            other => other.image().into_owned(),
        }
    }

    #[inline]
    pub fn image(&self) -> Cow<'_, Arc<Image>> {
        match self {
            Self::Held(image) => Cow::Borrowed(image),
            Self::OnDemand(maker) => Cow::Owned((maker.make.0)()),
            Self::Scalable(art) => Cow::Owned(art.image_for(art.extent.width, art.extent.height)),
        }
    }
}
