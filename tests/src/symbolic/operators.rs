//! The operators that follow from a few.

/// Gives a scalar that has `+`, `*`, `/` and `==` the rest of what the kernel's `Scalar` asks for.
#[macro_export]
macro_rules! complete_field {
    ($type:ty) => {
        $crate::complete_field!(
            $type: AddAssign add_assign +, SubAssign sub_assign -, MulAssign mul_assign *, DivAssign div_assign /
        );

        impl std::ops::Neg for $type {
            type Output = Self;
            fn neg(self) -> Self {
                self * Self::from_f64(-1.0)
            }
        }

        impl std::ops::Sub for $type {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                std::ops::Add::add(self, -other)
            }
        }

        impl num_traits::Zero for $type {
            fn zero() -> Self {
                Self::from_f64(0.0)
            }

            fn is_zero(&self) -> bool {
                *self == Self::zero()
            }
        }

        impl num_traits::One for $type {
            fn one() -> Self {
                Self::from_f64(1.0)
            }
        }
    };
    ($type:ty: $($trait:ident $method:ident $operator:tt),*) => {
        $(impl std::ops::$trait for $type {
            fn $method(&mut self, other: Self) {
                *self = *self $operator other;
            }
        })*
    };
}
