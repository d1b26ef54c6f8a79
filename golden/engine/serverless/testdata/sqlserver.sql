CREATE TABLE [dbo].[Orders](
	[Id] [int] IDENTITY(1,1) NOT NULL, [Small] [tinyint] NULL, [Paid] [bit] NULL, [Price] [money] NULL, [Day] [date] NULL, [Slot] [time](7) NULL,
	[Placed] [datetime2](7) NULL, [Early] [datetime] NULL, [Zoned] [datetimeoffset](7) NULL, [Guid] [uniqueidentifier] NULL,
	[Notes] [nvarchar](max) NULL, [Photo] [varbinary](max) NULL, [Twice] AS ([Small]*(2)),
 CONSTRAINT [PK_Orders] PRIMARY KEY CLUSTERED ([Id] ASC))
GO
